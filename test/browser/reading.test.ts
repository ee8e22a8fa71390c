import assert from "node:assert/strict";
import { test } from "node:test";
import { sent } from "../support/parcel.js";
import { noteCopying } from "./site.js";
import { useSite } from "./support.js";

const { open, site } = useSite();
const PHONE = { viewport: { width: 360, height: 740 } };
const focused = (page) => page.evaluate(() => document.activeElement.textContent);

test("links, the sidebar and the outline work under a base path", async (t) => {
  const { page } = await open(t, "");
  await page.getByRole("link", { name: "customs" }).click();
  await page.waitForURL("**/depot/docs/parcels/#customs");
  assert.equal(await page.evaluate(() => window.ran), undefined);
  await page
    .getByRole("navigation", { name: "Pages" })
    .getByRole("link", { name: "Parcel", exact: true })
    .click();
  await page.getByRole("navigation", { name: "On this page" }).getByRole("link", { name: "Routes" }).click();
  await page.waitForURL("**/depot/schemas/parcel/#routes");
  await page.locator('.outline [aria-current]:text("Routes")').waitFor();
});

test("search finds prose and property names from the keyboard, and loads nothing before", async (t) => {
  const { page, requests } = await open(t, "");
  assert.deepEqual(
    requests.filter((url) => url.includes("search")),
    [],
  );
  await page.keyboard.press("Control+k");
  await page.keyboard.type("smuggler");
  await page.locator('mark:text("smuggler")').waitFor();
  await page.keyboard.press("Enter");
  await page.waitForURL("**/depot/docs/parcels/#customs");

  await page.keyboard.press("/");
  await page.keyboard.type("town");
  await page.getByRole("link", { name: "stop › town" }).waitFor();
  await page.locator(".hit-page", { hasText: /^Parcel/ }).focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForURL("**/depot/schemas/parcel/#stop.town");

  await page.keyboard.press("/");
  await page.keyboard.type("grams");
  await page.locator('.hit-page[href$="#property-grams"]').waitFor();
  await page.keyboard.press("Escape");
  assert.equal(await page.getByRole("dialog").isVisible(), false);

  await page.keyboard.press("/");
  await page.keyboard.type("zzzz");
  await page.getByText("Nothing matches “zzzz”.").waitFor();
  await page.keyboard.press("Escape");
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("the theme follows the system until the reader chooses, and the choice lasts", async (t) => {
  const { page } = await open(t, "", { colorScheme: "dark" });
  const isLight = () =>
    page.evaluate(() => getComputedStyle(document.body).backgroundColor === "rgb(255, 255, 255)");
  assert.equal(await isLight(), false);
  await page.getByRole("button", { name: "Dark theme", pressed: true }).click();
  assert.equal(await isLight(), true);
  await page.reload();
  assert.equal(await isLight(), true);
});

test("the keyboard skips to the content, changes tabs and copies code", async (t) => {
  const { page } = await open(t, "schemas/parcel/", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.keyboard.press("Tab");
  assert.equal(await focused(page), "Skip to the content");
  await page.keyboard.press("Enter");
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "MAIN");

  await page.getByRole("tab", { name: "JSON" }).first().focus();
  await page.keyboard.press("ArrowLeft");
  assert.match(await page.getByRole("tabpanel").first().innerText(), /^## PARCEL/);
  await page.evaluate(noteCopying);
  for (const key of ["Home", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.waitForFunction(() => window.hasCopied);
  assert.deepEqual(JSON.parse(await page.evaluate(() => navigator.clipboard.readText())), sent);
});

test("no page is wider than a telephone", async (t) => {
  for (const route of ["", "docs/parcels/", "docs/routes/", "schemas/parcel/"]) {
    const { page } = await open(t, route, PHONE);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, route);
  }
});

test("without JavaScript the menu opens and every form of an example shows", async (t) => {
  const { page } = await open(t, "", { ...PHONE, javaScriptEnabled: false });
  assert.equal(await page.getByRole("button", { name: "Search" }).count(), 0);
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByRole("link", { name: "Parcel", exact: true }).click();
  await page.waitForURL("**/schemas/parcel/");
  const text = await page.getByRole("article").innerText();
  for (const form of ['"code": "PX-7"', "code: PX-7", "**Code:** PX-7"]) assert.ok(text.includes(form), form);
});

test("the preview reloads a page whose doc has changed", async (t) => {
  const { page } = await open(t, "docs/parcels/", { url: site.previewUrl });
  // A change made before the page listens would never reach it.
  await Promise.all([page.waitForResponse("**/preview-changes"), page.goto(site.previewUrl)]);
  site.project.replace("README.md", "Start with", "Begin with");
  await page.getByText("Begin with").waitFor();
});

test("a heading below images is in its place before they load, and stays there", async (t) => {
  const release = site.holdBack(t, /\.png/);
  const { page } = await open(t, "docs/routes/#ferries", { waitUntil: "domcontentloaded" });
  const place = () => page.locator("#ferries").evaluate(({ offsetTop }) => offsetTop);
  const before = await place();
  release();
  await page.evaluate(() =>
    Promise.all([...document.images].map((image) => Object.assign(image, { loading: "eager" }).decode())),
  );
  assert.ok(before > 2100);
  assert.equal(await place(), before);
});

test("in the dark theme a transparent diagram lies on white, and print is dark on white", async (t) => {
  const { page } = await open(t, "docs/routes/");
  const style = (selector, name) =>
    page
      .locator(selector)
      .first()
      .evaluate((element, key) => getComputedStyle(element)[key], name);
  const light = await style("h1", "color");
  await page.getByRole("button", { name: "Dark theme" }).click();
  assert.notEqual(await style("h1", "color"), light);
  assert.equal(await style("article img", "backgroundColor"), "rgb(255, 255, 255)");
  await page.emulateMedia({ media: "print" });
  assert.equal(await style("h1", "color"), light);
});

test("on a telephone the copy button stands beside the code", async (t) => {
  const { page } = await open(t, "docs/routes/", { ...PHONE, hasTouch: true, isMobile: true });
  const [code, button] = await Promise.all(["pre", ".copy"].map((part) => page.locator(part).boundingBox()));
  assert.ok(code.x + code.width <= button.x);
});

test("other generators' tabs and admonitions are shown, and none of their tags", async (t) => {
  const { page } = await open(t, "docs/carriers/");
  assert.match(
    await page.getByRole("article").innerText(),
    /^Carriers\s+By sea\s+Ships are slow\.\s+Tip\s+Book early/,
  );
});

test("after Back without the cache, the keyboard is where it was", async (t) => {
  const { page } = await open(t, "");
  await page.keyboard.press("Tab");
  await page.getByRole("link", { name: "customs" }).press("Enter");
  await page.waitForURL("**/#customs");
  await page.goBack();
  await page.waitForFunction(() => document.activeElement.textContent === "customs");
});
