import assert from "node:assert/strict";
import { test } from "node:test";
import { lost, sent } from "../support/parcel.js";
import { pretty } from "../support/project.js";
import { useSite } from "./support.js";

const { open } = useSite();
const verdict = (page, words) => page.locator(".verdict", { hasText: words }).waitFor();
const output = (page) => page.locator('[data-part="output"]').textContent();

async function playground(t, name, options) {
  const { page, requests } = await open(t, `schemas/${name}/`, options);
  assert.deepEqual(
    requests.filter((url) => /playground|worker/.test(url)),
    [],
  );
  await page.getByRole("link", { name: "Try it out" }).click();
  await verdict(page, /Valid|Waiting/);
  return { page, input: page.getByLabel("Your text") };
}

test("JSON becomes Markdown and Markdown becomes JSON, each with its next step", async (t) => {
  const { page, input } = await playground(t, "parcel");
  await verdict(page, /Valid JSON.*wait/);
  assert.equal(await input.inputValue(), pretty(sent));
  await input.fill(pretty(lost));
  await verdict(page, /Valid JSON.*search/);
  assert.match(await output(page), /\*\*Code:\*\* PX-9/);
  await page.getByRole("button", { name: "Edit this instead" }).click();
  await verdict(page, /Valid Markdown.*search/);
  assert.deepEqual(JSON.parse(await output(page)), lost);
});

test("a finding marks its line and selects its value, and pasted markup stays text", async (t) => {
  const { page, input } = await playground(t, "parcel");
  const markup = "<img src=x onerror=ran=1>";
  await input.fill(pretty({ ...sent, state: markup }));
  await verdict(page, "1 error in this JSON");
  assert.equal(await page.locator(".lines .error").getAttribute("data-line"), "4");
  assert.ok((await page.locator(".findings").innerText()).includes(markup));
  assert.equal(await page.locator(".playground img").count(), 0);
  await page.getByRole("button", { name: "Line 4:12" }).click();
  assert.equal(
    await input.evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd)),
    `"${markup}"`,
  );
});

test("on a telephone the verdict is in view with the text, and the findings are close below", async (t) => {
  const { page, input } = await playground(t, "parcel", { viewport: { width: 360, height: 640 } });
  await input.fill("{}");
  await verdict(page, "in this JSON");
  await page.locator("#playground").evaluate((heading) => heading.scrollIntoView({ behavior: "instant" }));
  const { y, height } = await page.locator(".verdict").boundingBox();
  assert.ok(y > 0 && y + height < 640, `the verdict is at ${y}`);
  const [editor, findings] = await Promise.all(
    [input, page.locator(".findings")].map((part) => part.boundingBox()),
  );
  assert.ok(findings.y - (editor.y + editor.height) < 150);
});

test("a runaway pattern is stopped, and the playground works again", async (t) => {
  const { page, input } = await playground(t, "slow");
  await input.fill(`"${"a".repeat(60)}!"`);
  await verdict(page, "took too long");
  await input.fill('"aaa"');
  await verdict(page, "Valid JSON");
});
