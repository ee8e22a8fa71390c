import assert from "node:assert/strict";
import { test } from "node:test";
import { sent } from "../support/parcel.js";
import { useSite } from "./support.js";

const { open, project } = useSite();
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
  await page.waitForURL("**/depot/docs/parcels/");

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
  for (const key of ["Home", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.getByText("Copied").waitFor();
  assert.deepEqual(JSON.parse(await page.evaluate(() => navigator.clipboard.readText())), sent);
});

test("no page is wider than a telephone", async (t) => {
  for (const route of ["", "docs/parcels/", "schemas/parcel/"]) {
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
  const { page } = await open(t, "");
  project.replace("README.md", "Start with", "Begin with");
  await page.getByText("Begin with").waitFor();
});
