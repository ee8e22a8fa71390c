import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { after, before } from "node:test";
import { type Browser, chromium } from "playwright-core";
import { buildSiteScripts } from "../../scripts/build/browser.js";
import { type Preview, previewSite } from "../../src/workflows/site.js";
import { depot, marked, PARCEL_TEMPLATE, parcelSchema, SCHEMA, sent } from "../support/parcel.js";

const ALERTS = ["NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION"].map(
  (kind) => `> [!${kind}]\n> Mind [this](#labels) and \`that\`.\n`,
);

const GUIDE = `# Sending parcels

## Labels

${ALERTS.join("\n")}
${marked("example parcel", sent)}
## Customs

A smuggler's tariff. <img src="data:image/png;base64,AA" alt="" onerror="window.ran = true"><script>window.ran = true</script>

![Build status](https://example.com/badge.svg)

| Country | Form | A column that makes this table too wide for a telephone | Office | Stamp |
|---|---|---|---|---|
| Norway | \`CN23\` | Only when the parcel is worth more than the limit for that country | Oslo | Red |

- [x] Weighed

\`\`\`ts title="send.ts"
export const send = (code: string): number => code.length + 1; // A line that is long enough to make the block scroll.
\`\`\`
`;

function browserOnPath() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const names = ["google-chrome", "chromium", "chromium-browser"];
  const found = names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  assert.ok(process.env.CHROMIUM ?? found, "Install Chromium, or set CHROMIUM to the path of a browser.");
  return process.env.CHROMIUM ?? found;
}

/** Serves a small site under /depot/ for a file's tests. A page that logs an error or asks another host fails its test. */
export function useSite() {
  let preview: Preview;
  let browser: Browser;
  const project = depot(GUIDE, {
    "README.md": "# Depot\n\nStart with [customs](docs/parcels.md#customs).\n",
    "templates/parcel.md.hbs": PARCEL_TEMPLATE,
    "schemas/slow.schema.json": { type: "string", pattern: "^(a+)+$" },
    [SCHEMA]: {
      ...parcelSchema(),
      "x-rules": [{ id: "light", rule: "self.grams < 900", message: "the parcel must be light" }],
      "x-routes": [
        { when: "self.state == 'lost'", next: "search" },
        { when: "true", next: "wait" },
      ],
    },
  });
  before(async () => {
    await buildSiteScripts();
    const quiet = { onProgress() {}, onBuild() {}, onFailure: assert.ifError };
    preview = await previewSite({ cwd: project.dir, base: "/depot/", port: 0, ...quiet });
    browser = await chromium.launch({
      executablePath: browserOnPath(),
      args: ["--disable-gpu", "--disable-quic"],
    });
  });
  after(() => Promise.all([browser?.close(), preview?.close()]));

  async function open(t, route, options = {}) {
    const context = await browser.newContext({ viewport: { width: 1400, height: 900 }, ...options });
    const page = await context.newPage();
    const requests = [];
    const errors = [];
    context.on("request", (request) => requests.push(request.url()));
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    t.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
      assert.deepEqual(
        requests.filter((url) => !url.startsWith(new URL(preview.url).origin)),
        [],
      );
    });
    await page.goto(preview.url + route);
    return { page, requests };
  }
  return { open, project };
}
