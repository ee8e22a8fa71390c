import assert from "node:assert/strict";
import { test } from "node:test";
import { lost, sent } from "../support/parcel.js";
import { pretty } from "../support/project.js";
import { useSite } from "./support.js";

const { open, site } = useSite();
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

test("a long check says so and blames nothing; it can be stopped, or gives way to a new text", async (t) => {
  const { page, input } = await playground(t, "slow");
  await input.fill(`"${"a".repeat(60)}!"`);
  await verdict(page, "Still checking…");
  await page.getByRole("button", { name: "Stop" }).click();
  await verdict(page, "there is no verdict");
  await page.getByRole("button", { name: "Try again" }).click();
  await verdict(page, "Still checking…");
  await input.fill('"aaa"');
  await verdict(page, "Valid JSON");
});

test("a slow start says “Checking…”, and ends in the verdict", async (t) => {
  const release = site.holdBack(t, /worker\.js/);
  const { page } = await open(t, "schemas/parcel/#playground");
  await verdict(page, /^Checking…/);
  release();
  await verdict(page, "Valid JSON");
});

test("YAML with one key, a slip or a comment like the title is YAML", async (t) => {
  const { page, input } = await playground(t, "gate");
  const cases = [
    ["lanes: [1]", "Valid YAML"],
    ["# Gate\nlanes: [1\nschemaURL: a", "in this YAML"],
    ["# Gate\nschemaURL: a", "Valid YAML"],
  ];
  for (const [text, words] of cases) {
    await input.fill(text);
    await verdict(page, words);
  }
});

test("a text that an example replaced can be got back, also after a reload", async (t) => {
  const { page, input } = await playground(t, "parcel");
  await input.fill("code: mine");
  await verdict(page, "in this YAML");
  await page.getByLabel("Start from an example").press("ArrowDown");
  await verdict(page, "Valid JSON");
  await page.getByLabel("Start from an example").press("ArrowDown");
  await verdict(page, "Valid Markdown");
  await page.reload();
  await page.getByRole("button", { name: "Restore my text" }).click();
  assert.equal(await input.inputValue(), "code: mine");
});

test("many findings are counted, and a route that needs a context asks for one", async (t) => {
  const { page, input } = await playground(t, "gate");
  await input.fill(JSON.stringify({ lanes: Array.from({ length: 60 }, (_, index) => `lane ${index}`) }));
  await page.getByText("These are the first 50 of 60 findings.").waitFor();
  await input.fill("lanes: [1]");
  await verdict(page, "Valid YAML");
  await page.getByRole("button", { name: "Edit this instead" }).click();
  await verdict(page, /Valid Markdown.*1 warning/);
  assert.match(await page.locator(".findings").innerText(), /needs a context.*the box above/s);
  await page.locator('[data-part="context"]').fill("open: true");
  await verdict(page, /Next step enter/);
});

test("each file that fails to load can be tried again", async (t) => {
  for (const file of [/playground\.js/, /playground\/parcel/, /worker\.js/, /parcel\.schema\.json/]) {
    const mend = site.refuse(t, file);
    const { page } = await open(t, "schemas/parcel/#playground", { failsLoads: true });
    await verdict(page, "could not be loaded");
    mend();
    await page.getByRole("button", { name: "Try again" }).click();
    await verdict(page, "Valid JSON");
  }
});

test("the Line button shows a place far along a line, and an empty result has no Copy button", async (t) => {
  const { page, input } = await playground(t, "gate");
  await input.fill(`{"lanes": [${"1, ".repeat(200)}"far"]}`);
  await page.getByRole("button", { name: /^Line 1:/ }).click();
  assert.ok(await input.evaluate((area) => area.scrollLeft + area.clientWidth > area.scrollWidth - 20));
  assert.equal(await page.locator(".playground .copy").isVisible(), false);
});
