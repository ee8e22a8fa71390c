import assert from "node:assert/strict";
import { test } from "node:test";
import { useSite } from "./support.js";

const { open, site } = useSite();
const status = (page, words) => page.locator('[data-part="status"]', { hasText: words }).waitFor();

async function search(page, query) {
  await page.keyboard.press("Control+k");
  await page.locator('[data-part="query"]').fill(query);
}

const matchInView = (page, word) =>
  page.waitForFunction((wanted) => {
    const [range] = CSS.highlights.get("found") ?? [];
    const { top, bottom } = range?.getBoundingClientRect() ?? {};
    return String(range) === wanted && top > 60 && bottom < innerHeight;
  }, word);

test("Enter lands on a word far below its heading, even before the results arrive", async (t) => {
  const { page } = await open(t, "");
  await search(page, "smuggler");
  await status(page, "1 page matches");
  const release = site.holdBack(t, /fragment/);
  await search(page, "lighthouse");
  await page.keyboard.press("Enter");
  release();
  await page.waitForURL("**/docs/routes/#ferries");
  await matchInView(page, "lighthouse");

  await page.evaluate(() => scrollTo(0, 0));
  await search(page, "policy");
  await page.keyboard.press("Enter");
  await matchInView(page, "policies");
});

test("search finds names with signs in them, and no page for a word that only starts alike", async (t) => {
  const { page } = await open(t, "");
  const cases = {
    $ref: ["Routes"],
    schemaURL: ["Routes", "gate"],
    "run._schemaurl": ["Routes"],
    lightho: ["Routes"],
    password: [],
  };
  for (const [query, titles] of Object.entries(cases)) {
    await search(page, "zzzz");
    await status(page, "“zzzz”");
    await search(page, query);
    await status(page, titles.length === 0 ? `Nothing matches “${query}”` : /^\d+ pages? match/);
    const found = await page.locator(".hit-page strong").allTextContents();
    assert.deepEqual(found.map((title) => title.replace(/^Gate$/, "gate")).sort(), titles, query);
    assert.doesNotMatch(await page.locator(".search-results").textContent(), /\u2063|\._ s/);
  }
});

test("a slow search does not put its words into the excerpts of a later one", async (t) => {
  const { page } = await open(t, "");
  await search(page, "zzzz");
  await status(page, "“zzzz”");
  // Both find one page. The first has more words to look up, so it would be the last to read that page.
  await page.locator('[data-part="query"]').evaluate((input) => {
    for (const query of ["norway oslo red stamp", "smuggler"]) {
      input.value = query;
      input.dispatchEvent(new Event("input"));
    }
  });
  await status(page, "1 page matches");
  assert.deepEqual(await page.locator(".search-results mark").allTextContents(), ["smuggler's"]);
});

test("search says when a part of it cannot be loaded, and works on a retry", async (t) => {
  for (const part of [/pagefind\.js/, /pagefind-entry/, /pf_meta/, /wasm/, /pf_index/, /fragment/]) {
    const { page } = await open(t, "", { failsLoads: true });
    const mend = site.refuse(t, part);
    await search(page, "lighthouse");
    await status(page, "could not be loaded");
    mend();
    await page.getByRole("button", { name: "Try again" }).click();
    await status(page, "1 page matches");
  }
});
