import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { useSite } from "./support.js";

const { open } = useSite();

async function violationsOn(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

for (const colorScheme of ["light", "dark"]) {
  for (const width of [1400, 360]) {
    test(`axe finds no violation in the ${colorScheme} theme at ${width} px`, async (t) => {
      const options = { colorScheme, viewport: { width, height: 900 } };
      for (const route of ["", "docs/parcels/", "404.html"])
        assert.deepEqual(await violationsOn((await open(t, route, options)).page), [], route);

      const { page } = await open(t, "schemas/parcel/", options);
      await page.getByText("Open the playground").click();
      await page.getByLabel("Your text").fill('{"grams": 0}');
      await page.locator(".findings li").first().waitFor();
      await page.evaluate(() => scrollTo(0, 0));
      assert.deepEqual(await violationsOn(page), []);

      await page.getByRole("button", { name: "Search" }).click();
      await page.keyboard.type("parcel");
      await page.locator(".hit-section").first().waitFor();
      assert.deepEqual(await violationsOn(page), []);
    });
  }
}
