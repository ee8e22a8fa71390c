import assert from "node:assert/strict";
import { openProject } from "../../src/project/project.js";
import { buildPages } from "../../src/site/build.js";
import { siteInputOf } from "../../src/workflows/site/input.js";
import { TestProject } from "../support/project.js";

const ADDRESS = /<(?:a|link|script|img|details)\b[^>]*?\s(?:href|src|data-kit)="([^"]*)"/g;
const ID = /<[a-z][^<>]*\sid="([^"]*)"/g;

const unescaped = (html) =>
  html
    .replace(/&#x([\da-f]+);/gi, (_, code) => String.fromCodePoint(Number.parseInt(code, 16)))
    .replaceAll("&amp;", "&");

/** The pages of a project, in memory. Every site that a test builds is also checked for dead links. */
export async function siteOf(files, site = {}) {
  const project = new TestProject({
    "schemark.config.json": { site: { title: "Depot", ...site } },
    ...files,
  });
  const input = siteInputOf(openProject({ cwd: project.dir }), () => {});
  const built = await buildPages(input);
  assert.deepEqual(deadLinks(built.files, input.settings.base), []);
  const page = (route) => {
    const html = built.files.get(route === "" ? "index.html" : `${route}/index.html`);
    assert.ok(html, `there is no page ${route}`);
    return html;
  };
  return {
    files: built.files,
    page,
    article: (route) => between(page(route), '<article class="prose">', "</article>").trim(),
    sidebar: (route) => wordsIn(between(page(route), 'data-part="sidebar">', "</nav>")),
    findings: built.findings,
    placed: built.findings.map(({ code, file, line, column }) => `${code} ${file}:${line}:${column}`),
  };
}

export const between = (text, from, to) => text.split(from)[1].split(to)[0];

/** The pieces of text between the tags. */
export const wordsIn = (html) =>
  html
    .replaceAll("<wbr>", "")
    .split(/<[^>]*>/)
    .map((words) => unescaped(words).trim())
    .filter(Boolean);

function deadLinks(files, base) {
  const pages = [...files].filter(([name]) => name.endsWith(".html"));
  const ids = new Map(
    pages.map(([name, html]) => [name, Array.from(html.matchAll(ID), ([, id]) => unescaped(id))]),
  );
  const leadsSomewhere = (url) => {
    const file = decodeURIComponent(url.pathname.slice(base.length)).replace(/(^|\/)$/, "$1index.html");
    const anchor = decodeURIComponent(url.hash.slice(1));
    const exists = files.has(file) || file === "_assets/page.js";
    return url.pathname.startsWith(base) && exists && (anchor === "" || ids.get(file).includes(anchor));
  };
  return pages.flatMap(([name, html]) => [
    ...(new Set(ids.get(name)).size < ids.get(name).length ? [`${name} repeats an id`] : []),
    ...Array.from(
      html.matchAll(ADDRESS),
      ([, link]) => new URL(unescaped(link), `http://site.test${base}${name}`),
    )
      .filter((url) => url.host === "site.test" && !leadsSomewhere(url))
      .map((url) => `${name} links to ${url}`),
  ]);
}
