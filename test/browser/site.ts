import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { buildSiteScripts } from "../../scripts/build/browser.js";
import { previewSite } from "../../src/workflows/site.js";
import { depot, marked, PARCEL_TEMPLATE, parcelSchema, SCHEMA, sent } from "../support/parcel.js";
import { png } from "../support/png.js";

/** Only a test that fails waits this long. */
export const PATIENCE_MS = 120_000;
/** Chromium can reach this machine and nothing else. */
export const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

const BASE = "/depot/";
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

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

const FILLER = "The van drives on.\n\n".repeat(40);

const ROUTES = `# Routes

${[1, 2, 3].map((number) => `![Map ${number}](map-${number}.png)`).join("\n\n")}

## Ferries

${FILLER}The lighthouse keeps its own policies.

<details><summary>In winter</summary><p id="ice">No boat sails.</p></details>

${FILLER}## Commands

\`\`\`console
$ depot send --code PX-7 --to "a town with a name too long for a telephone"
Sent.
\`\`\`

Drivers pass the gate. A \`$ref\` names a stop, and so does \`run._schemaURL\`.
`;

const TABS = `# Carriers

<Tabs>
<TabItem value="sea" label="By sea">
Ships are **slow**. {% include stamp.html %}
</TabItem>
</Tabs>

<!--
\`\`\`
-->

!!! tip
    Book early. The ref of a schema is in its URL.
`;

export function browserOnPath(variable, names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found = names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  assert.ok(process.env[variable] ?? found, `Install ${names[0]}, or set ${variable} to its path.`);
  return process.env[variable] ?? found;
}

export const chromiumPath = () =>
  browserOnPath("CHROMIUM", ["google-chrome", "chromium", "chromium-browser"]);

/** Builds a small site, and serves it both as a preview and as a plain host would. */
export async function startSite() {
  const project = depot(GUIDE, {
    "README.md": "# Depot\n\nStart with [customs](docs/parcels.md#customs).\n",
    "docs/routes.md": ROUTES,
    "docs/carriers.md": TABS,
    ...Object.fromEntries([1, 2, 3].map((number) => [`docs/map-${number}.png`, png(600, 700)])),
    "templates/parcel.md.hbs": PARCEL_TEMPLATE,
    "schemas/slow.schema.json": { type: "string", pattern: "^(a+)+$" },
    "schemas/gate.schema.json": {
      type: "object",
      properties: { schemaURL: { type: "string" }, lanes: { type: "array", items: { type: "integer" } } },
      "x-routes": [{ when: "context.open", next: "enter" }],
    },
    [SCHEMA]: {
      ...parcelSchema(),
      "x-rules": [{ id: "light", rule: "self.grams < 900", message: "the parcel must be light" }],
      "x-routes": [
        { when: "self.state == 'lost'", next: "search" },
        { when: "true", next: "wait" },
      ],
    },
  });
  await buildSiteScripts();
  let files: Map<string, string | Uint8Array>;
  const onBuild = ({ site }) => {
    files ??= site.files;
  };
  const listeners = { onProgress() {}, onBuild, onFailure: assert.ifError };
  const preview = await previewSite({ cwd: project.dir, base: BASE, port: 0, ...listeners });
  const host = await startHost(files);
  return {
    ...host,
    project,
    previewUrl: preview.url,
    close: () => Promise.all([preview.close(), host.close()]),
  };
}

/** Unlike the preview, this lets a browser keep a page in its back/forward cache. It can also fail or be slow. */
async function startHost(files) {
  let trouble: { pattern: RegExp; over?: Promise<void> } | undefined;
  const server = createServer(async ({ url }, response) => {
    const { pattern, over } = trouble ?? {};
    const isTroubled = pattern?.test(url);
    if (isTroubled) await over;
    const name = url.split("?")[0].replace(/\/$/, "/index.html").slice(BASE.length);
    if (isTroubled && !over) response.writeHead(503).end();
    else if (!url.startsWith(BASE) || !files.has(name)) response.writeHead(404).end();
    else
      response
        .setHeader("Content-Type", TYPES[path.extname(name)] ?? "application/octet-stream")
        .end(files.get(name));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  const start = (t, wanted, end = () => {}) => {
    trouble = wanted;
    const mend = () => {
      if (trouble === wanted) trouble = undefined;
      end();
    };
    t.after(mend);
    return mend;
  };
  return {
    port,
    url: `http://127.0.0.1:${port}${BASE}`,
    /** Each returns the function that ends the trouble. */
    refuse: (t, pattern) => start(t, { pattern }),
    holdBack(t, pattern) {
      let end: () => void;
      const over = new Promise((resolve) => {
        end = resolve;
      });
      return start(t, { pattern, over }, end);
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Runs in the page. "Copied" shows only for a moment, which a slow machine could miss, so this keeps a note of it. */
export const noteCopying = () =>
  new MutationObserver((changes) => {
    window.hasCopied ||= changes.some(({ addedNodes }) => addedNodes[0]?.textContent === "Copied");
  }).observe(document.body, { childList: true, subtree: true });
