import assert from "node:assert/strict";
import { after, before } from "node:test";
import { type Browser, chromium } from "playwright-core";
import { CHROMIUM_FLAGS, chromiumPath, PATIENCE_MS, startSite } from "./site.js";

/** Serves a small site under /depot/ for a file's tests. A page that logs an error or asks another host fails its test. */
export function useSite() {
  const site = {};
  let browser: Browser;
  before(async () => {
    Object.assign(site, await startSite());
    browser = await chromium.launch({ executablePath: chromiumPath(), args: CHROMIUM_FLAGS });
  });
  after(() => Promise.all([browser?.close(), site.close?.()]));

  /** `failsLoads` is for a test that has the host refuse a file, which the browser logs. */
  async function open(t, route, { url = site.url, failsLoads, waitUntil, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 1400, height: 900 }, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    const requests = [];
    const errors = [];
    context.on("request", (request) => requests.push(request.url()));
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    t.after(async () => {
      await context.close();
      if (!failsLoads) assert.deepEqual(errors, []);
      assert.deepEqual(
        requests.filter((asked) => !asked.startsWith(new URL(url).origin)),
        [],
      );
    });
    await page.goto(url + route, { waitUntil });
    return { page, requests };
  }
  return { open, site };
}
