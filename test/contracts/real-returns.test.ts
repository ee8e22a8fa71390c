import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { accepted, type BuiltIn, builtIn, edited, refused } from "./built-ins.js";

const gavel = await builtIn("gavel-result");
const security = await builtIn("gsd-security-audit");
const checkpoint = await builtIn("gsd-checkpoint");
const review = await builtIn("review-result");

/** The first example that passes a test, and its rendering. */
function sample({ contract, schema }: BuiltIn, isWanted = (_data) => true) {
  const data = schema.examples.find(isWanted);
  return { data, text: contract.render(data) };
}

describe("a placeholder from another prompt", () => {
  const { data } = sample(checkpoint, ({ completedTasks }) => completedTasks.length > 0);
  const withCommit = (commit) => ({ ...data, completedTasks: [{ ...data.completedTasks[0], commit }] });
  const text = checkpoint.contract.render(withCommit("COMMIT"));

  for (const commit of ["[hash]", "[commit]", "{sha}", "{the hash, if any}", "<short hash>"]) {
    test(`${commit} is refused, yet survives a round trip as a value`, () => {
      assert.deepEqual(refused(checkpoint, edited(text, "COMMIT", commit)), ["data-invalid"]);
      const rendered = checkpoint.contract.render(withCommit(commit));
      assert.deepEqual(accepted(checkpoint, rendered, { strict: true }), withCommit(commit));
    });
  }

  test("is refused in front matter too", async () => {
    const verification = await builtIn("gsd-verification");
    const report = sample(verification);
    const left = edited(report.text, /^goal: .*/m, 'goal: "{the aim}"');
    assert.deepEqual(refused(verification, left), ["data-invalid"]);
    const value = { ...report.data, goal: "{the aim}" };
    assert.deepEqual(accepted(verification, verification.contract.render(value), { strict: true }), value);
  });

  test("is not seen in remarks, globs, code or tags", () => {
    for (const commit of ["[no hash yet]", "{a,b}", "{id: 1}", '{"a":1}', "{}", "<T>", "<a href=x>"])
      assert.deepEqual(accepted(checkpoint, edited(text, "COMMIT", commit)), withCommit(commit));
  });
});

describe("a security audit", () => {
  const { data, text } = sample(security, ({ outcome }) => outcome === "SECURED");
  const before = (heading, extra) => edited(text, heading, `${extra}\n\n${heading}`);

  test("that is SECURED may say that nothing is open", () => {
    for (const extra of ["**Open:** 0/4", "Open: none", "### Open\nNone."])
      assert.deepEqual(accepted(security, before("### Threat Verification", extra)), data);
  });

  test("that is SECURED may not list anything as open", () => {
    for (const extra of ["**Open:** 1/4", "### Open\n- T-9", "### Open\nNone.\n- T-9"])
      assert.deepEqual(refused(security, before("### Threat Verification", extra)), ["data-invalid"]);
  });

  test("may spell out the headings of its tables", () => {
    const open = sample(security, ({ outcome }) => outcome === "OPEN_THREATS");
    const spelt = edited(
      edited(open.text, "### Open", "### Open Threats"),
      "### Closed",
      "### Closed Threats",
    );
    assert.deepEqual(accepted(security, spelt), open.data);
  });
});

test("a remark may rule another value out", () => {
  const { text } = sample(gavel);
  const cause = (words) => edited(text, /(?<=Root cause:\*\* ).*/, words);
  assert.equal(
    accepted(gavel, edited(text, "| locator |", "| locator (not a spec) |")).changes[0].layer,
    "locator",
  );
  assert.deepEqual(refused(gavel, edited(text, "| locator |", "| locator (or a spec) |")), ["data-invalid"]);
  assert.deepEqual(refused(gavel, cause("app-bug (or a test-bug)")), ["data-invalid"]);
});

test("a code span may hold fixed words together with a value", () => {
  const { data, text } = sample(review);
  const command = `runtime review-result submit --assignment-id ${data.assignment_id}`;
  assert.deepEqual(accepted(review, edited(text, command, `\`${command}\``)), data);
});
