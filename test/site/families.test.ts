import assert from "node:assert/strict";
import { test } from "node:test";
import { kiln } from "../workflows/versions/kiln.js";
import { between, siteOf, wordsIn } from "./support.js";

test("a family has one sidebar entry, a switcher, and what changed in each member", async () => {
  const { page, article } = await siteOf({
    "schemark.config.json": { versions: [{ schemas: "schemas/**", in: "path" }] },
    "schemas/kiln/1.0.0.json": kiln(),
    "schemas/kiln/1.0.1.json": kiln(),
    "schemas/kiln/2.0.0.json": { ...kiln(), required: ["heat", "fuel"] },
  });
  const words = (html, from, to) => wordsIn(between(html, from, to)).join(" ");
  const sidebar = between(page("schemas/kiln/1.0.0"), 'class="sidebar"', "</nav>");
  assert.deepEqual(sidebar.match(/href="\/schemas[^>]*/g), ['href="/schemas/kiln/" aria-current="page"']);
  assert.match(
    words(article("schemas/kiln/1.0.1"), 'aria-label="Versions">', "</nav>"),
    /^Version 1\.0\.1 2\.0\.0 current 1\.0\.1 1\.0\.0 This is not the current version\. Go to 2\.0\.0/,
  );
  assert.match(
    words(article("schemas/kiln"), "Since 1.0.1:", "</ul>"),
    /^breaking fuel is now required\. .*heat/,
  );
  assert.match(article("schemas/kiln/1.0.1"), /Nothing has changed since 1\.0\.0\./);
  assert.doesNotMatch(article("schemas/kiln/1.0.0"), /What changed/);
});
