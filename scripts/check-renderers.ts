/* Builds a small project with other people's site generators, and looks for the schema's own text in the pages. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { toString as textOf } from "hast-util-to-string";
import rehypeRaw from "rehype-raw";
import { unified } from "unified";
import { GENERATORS, type SiteGenerator } from "./renderers/generators.js";
import { GUIDE, SCHEMA, TEXTS, TITLE } from "./renderers/project.js";

/** Kept between runs, since installing the generators takes minutes. */
const FOLDER = path.join(tmpdir(), "schemark-renderers");
const BINARY = path.resolve("dist/cli.cjs");

function run(cwd: string, command: string, ...args: readonly string[]): void {
  const env = { ...process.env, ASTRO_TELEMETRY_DISABLED: "1", NO_UPDATE_NOTIFIER: "1" };
  const { status, stdout, stderr, error } = spawnSync(command, args, { cwd, env, encoding: "utf8" });
  assert.equal(status, 0, `${command} ${args.join(" ")} failed in ${cwd}:\n${error ?? stdout + stderr}`);
}

function build(name: string, { packages, files, docs, command }: SiteGenerator): string {
  const cwd = path.join(FOLDER, name);
  const write = (file: string, text: string): void => {
    mkdirSync(path.dirname(path.join(cwd, file)), { recursive: true });
    writeFileSync(path.join(cwd, file), text);
  };
  for (const old of [docs, "out", "schemark.config.json"])
    rmSync(path.join(cwd, old), { recursive: true, force: true });
  for (const [file, text] of Object.entries(files)) write(file, text);
  write("schemas/lantern.schema.json", JSON.stringify(SCHEMA, null, 2));
  write(`${docs}/guide.md`, GUIDE);
  if (packages !== undefined && !existsSync(path.join(cwd, "node_modules"))) {
    write("package.json", "{}");
    run(cwd, "npm", "install", ...packages);
  }
  run(cwd, process.execPath, BINARY, "init");
  const config = JSON.parse(readFileSync(path.join(cwd, "schemark.config.json"), "utf8"));
  assert.equal(config.renderer, name);
  rmSync(path.join(cwd, config.generated), { recursive: true });
  write("schemark.config.json", JSON.stringify({ ...config, generated: `${docs}/generated` }));
  for (const args of [["generate"], ["adopt", "--write"], ["generate"], ["verify"]])
    run(cwd, process.execPath, BINARY, ...args);
  assert.match(readFileSync(path.join(cwd, docs, "guide.md"), "utf8"), /schemark:check lantern/);
  run(cwd, ...command);
  return path.join(cwd, "out");
}

function checkPage(site: string, route: string): string {
  const file = [`${route}/index.html`, `${route}.html`].map((each) => path.join(site, each)).find(existsSync);
  assert.ok(file, `${site} has no page ${route}.`);
  const html = readFileSync(file, "utf8");
  const tree = unified()
    .use(rehypeRaw)
    .runSync({ type: "root", children: [{ type: "raw", value: html }] });
  const shown = textOf(tree);
  const missing = TEXTS.filter((text) => !shown.includes(text));
  assert.deepEqual(missing, [], `${file} does not show all of the schema's text.`);
  assert.ok(!shown.includes("schemark:check"), `${file} shows a marker.`);
  const ids = new Set(Array.from(html.matchAll(/\bid="?([^"\s>]+)/g), ([, id]) => id));
  for (const [, anchor = ""] of html.matchAll(/href="?#([^"\s>]+)/g))
    assert.ok(ids.has(decodeURIComponent(anchor)), `${file} has no anchor #${anchor}.`);
  return shown;
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GENERATORS)) {
  const generator = GENERATORS[name];
  assert.ok(generator, `No generator is named ${name}.`);
  const site = build(name, generator);
  checkPage(site, "guide");
  assert.ok(
    checkPage(site, "generated/reference/lantern").includes(TITLE),
    "The title is not shown as written.",
  );
  console.log(`${name} shows the schema's own text.`);
}
