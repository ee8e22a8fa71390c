import path from "node:path";
import { type Finding, findingAbout } from "../../findings/finding.js";
import { nearest } from "../../findings/nearest.js";
import { LAYOUT_NAMES, layoutNameIn } from "../../generators/layouts.js";
import type { Project } from "../../project/project.js";
import { templateNameOf } from "../../project/templates.js";
import { isSound } from "../../schema/check.js";
import { pathTargetOf, shortName } from "../../schema/target.js";

const VARIANT = /\.[^.]*$/;
const ENDING = /(\.md)?\.hbs$/i;

/** Checks the project's own layouts, even those that nothing uses yet. */
export function checkLayouts({ templates, layouts }: Project): Finding[] {
  return templates
    .names()
    .filter((name) => LAYOUT_NAMES.includes(layoutNameIn(name) ?? ""))
    .flatMap((name) => layouts.check(name));
}

/**
 * Warns of an unused template whose name looks like a misspelling, such as `ordr.md.hbs` for the schema `order`.
 * Otherwise the default template would be used without a word. Other unused files may belong to another tool.
 */
export function strayTemplates(project: Project): Finding[] {
  return project.templates.unread().flatMap(({ name, file }) => {
    const layout = layoutNameIn(name);
    const hint = layout === undefined ? hintForTemplate(project, name) : hintForLayout(layout);
    if (hint === undefined) return [];
    const message = "Nothing uses this template.";
    return findingAbout(file, { code: "template-invalid", severity: "warning", message, hint });
  });
}

function hintForLayout(name: string): string | undefined {
  const meant = nearest(name, LAYOUT_NAMES);
  return meant && `To replace a layout, name it layouts/${meant}.hbs.`;
}

function hintForTemplate({ schemas }: Project, name: string): string | undefined {
  const stem = path.posix.basename(name).replace(ENDING, "");
  const entries = new Map(
    schemas.registry
      .declared()
      .flatMap(({ entries }) => entries.map((entry) => [templateNameOf(entry), entry] as const)),
  );
  // A file that does not parse has no entries, but its template is still not a misspelling of another's.
  const names = new Set([...schemas.files.map(shortName), ...entries.keys()]);
  const isMarkdown = name.toLowerCase().endsWith(".md.hbs");
  const owner = [stem, stem.replace(VARIANT, "")].find((candidate) => names.has(candidate));
  const meant = isMarkdown ? (owner ?? nearest(stem, names)) : stem;
  const root = meant === undefined ? undefined : entries.get(meant)?.node;
  // The templates of a broken schema are not read.
  if (root === undefined || !isSound(root)) return undefined;
  return `A template of ${pathTargetOf(root)} is named ${meant}.md.hbs, or ${meant}.VARIANT.md.hbs after an "x-variant" in it.`;
}
