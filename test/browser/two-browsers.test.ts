import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import puppeteer, { type Browser } from "puppeteer-core";
import { browserOnPath, CHROMIUM_FLAGS, chromiumPath, noteCopying, PATIENCE_MS, startSite } from "./site.js";

/*
 * Playwright cannot drive a stock Firefox, and cannot follow a page into the back/forward cache. Puppeteer does both;
 * it drives Firefox through WebDriver BiDi.
 */

const LAUNCH_OPTIONS = {
  Chromium: () => ({ executablePath: chromiumPath(), args: [...CHROMIUM_FLAGS, "--no-sandbox"] }),
  Firefox: ({ port }) => ({
    browser: "firefox",
    executablePath: browserOnPath("FIREFOX", ["firefox-esr", "firefox"]),
    // Whatever Firefox asks of another host goes to the test's own server, which refuses it.
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "network.trr.mode": 5,
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": port,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": port,
      "network.proxy.allow_bypass": false,
      "network.proxy.failover_direct": false,
    },
  }),
};

/** Asks until the answer is true. A question that a navigation cuts off is asked again. */
async function until(page, isSo, ...values) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await page.evaluate(isSo, ...values).catch(() => false))) {
    assert.ok(Date.now() < deadline, `never true: ${isSo} ${values}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

const verdict = (page, words) =>
  until(page, (wanted) => document.querySelector(".verdict").textContent.includes(wanted), words);
const arrival = (page, ending) =>
  until(page, (wanted) => location.href.endsWith(wanted) && document.readyState === "complete", ending);

async function pressWithControl(page, key) {
  await page.keyboard.down("Control");
  await page.keyboard.press(key);
  await page.keyboard.up("Control");
}

for (const [name, launchOptions] of Object.entries(LAUNCH_OPTIONS)) {
  describe(name, () => {
    let site: Awaited<ReturnType<typeof startSite>>;
    let browser: Browser;
    before(async () => {
      site = await startSite();
      browser = await puppeteer.launch({ ...launchOptions(site), timeout: PATIENCE_MS });
    });
    after(() => Promise.all([browser?.close(), site?.close()]));

    async function open(t, route, width = 1400) {
      const page = await browser.newPage();
      t.after(() => page.close());
      page.setDefaultTimeout(PATIENCE_MS);
      await page.setViewport({ width, height: 800 });
      await page.goto(site.url + route);
      return page;
    }

    test("a shared link lands on its heading below images, on its property, and inside a folded part", async (t) => {
      const isAtTop = () => {
        const { top } = document.querySelector(":target").getBoundingClientRect();
        return top > 60 && top < 120;
      };
      const page = await open(t, "docs/routes/#ferries");
      await page.evaluate(() =>
        Promise.all([...document.images].map((image) => Object.assign(image, { loading: "eager" }).decode())),
      );
      await until(page, isAtTop);
      await page.goto(`${site.url}schemas/parcel/#property-grams`);
      await until(page, isAtTop);
      await page.goto(`${site.url}docs/routes/#ice`);
      await until(page, isAtTop);
      assert.equal(await page.$eval("article details", ({ open }) => open), true);
    });

    test("a copied command can be pasted into the playground, which a link opens", async (t) => {
      const page = await open(t, "docs/routes/");
      await page.evaluate(noteCopying);
      await page.focus(".copy");
      await page.keyboard.press("Enter");
      await until(page, () => window.hasCopied);
      await page.goto(`${site.url}schemas/parcel/#playground`);
      await verdict(page, "Valid JSON");
      await page.focus('[data-part="input"]');
      await pressWithControl(page, "a");
      await pressWithControl(page, "v");
      await verdict(page, "1 error in this YAML");
      assert.equal(
        await page.$eval('[data-part="input"]', ({ value }) => value),
        'depot send --code PX-7 --to "a town with a name too long for a telephone"',
      );
    });

    test("the playground converts, takes a chosen format, and keeps its text over a reload", async (t) => {
      const page = await open(t, "schemas/gate/#playground");
      await verdict(page, "Waiting");
      await page.type('[data-part="input"]', "lanes: [1]");
      await verdict(page, "Valid YAML");
      await page.select('[data-part="form"]', "JSON");
      await verdict(page, "in this JSON");
      await page.reload();
      await verdict(page, "in this JSON");
      await page.select('[data-part="form"]', "");
      await verdict(page, "Valid YAML");
      await page.focus('[data-part="swap"]');
      await page.keyboard.press("Enter");
      await verdict(page, "Valid Markdown");
    });

    test("Back, from the cache, shows the chosen theme, a closed menu and the keyboard's place", async (t) => {
      const page = await open(t, "", 500);
      const leaveAndReturn = async (link, ending, meanwhile) => {
        await page.keyboard.press("Tab");
        await page.focus(link);
        await page.keyboard.press("Enter");
        await arrival(page, ending);
        await meanwhile?.();
        await page.evaluate(() => void setTimeout(() => history.back()));
        await arrival(page, "/depot/");
        assert.equal(await page.evaluate(() => window.wasHere), true, "the page did not come from the cache");
      };
      await page.evaluate(() => {
        window.wasHere = true;
      });
      await leaveAndReturn("article a", "#customs", () => page.$eval(".theme", (button) => button.click()));
      await until(page, () => document.querySelector(".theme").ariaPressed === "true");
      assert.equal(await page.evaluate(() => document.documentElement.dataset.theme), "dark");
      await until(page, () => document.activeElement.textContent === "customs");

      await page.focus(".menu");
      await page.keyboard.press("Enter");
      await until(page, () => document.querySelector(":popover-open") !== null);
      await leaveAndReturn('.sidebar a[href$="/routes/"]', "/routes/");
      assert.equal(await page.evaluate(() => document.querySelector(":popover-open")), null);
      await until(page, () => document.activeElement.matches(".menu"));
    });
  });
}
