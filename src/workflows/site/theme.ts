import path from "node:path";
import { type Finding, findingAbout } from "../../findings/finding.js";
import { nearest } from "../../findings/nearest.js";
import { DiskStore } from "../../project/disk.js";
import { literalGlob } from "../../project/globs.js";
import { packageRoot } from "../../project/packaged.js";
import type { Project } from "../../project/project.js";
import { TemplateFolder } from "../../project/templates.js";

const ASSET_GLOB = "**/*.{avif,gif,ico,jpeg,jpg,png,svg,webp,otf,ttf,woff,woff2}";

export function packagedTheme(): TemplateFolder {
  return new TemplateFolder(new DiskStore(packageRoot()), "templates/site");
}

/** The project's fonts and images for its styles and layouts, each by its path from the theme's folder. */
export function themeAssets({ config, store }: Project): Map<string, string> {
  const folder = path.posix.join(config.templates, "site");
  const files = store.list([`${literalGlob(folder)}/${ASSET_GLOB}`]);
  return new Map(files.map((file) => [path.posix.relative(folder, file), file]));
}

/** Warns of a layout that the build never read and whose name looks like a misspelling of one of ours. */
export function strayLayouts({ templates }: Project): Finding[] {
  const packaged = packagedTheme().names().map(stemOf);
  return templates.unread().flatMap(({ name, file }) => {
    const meant = name.startsWith("site/") ? nearest(stemOf(name), packaged) : undefined;
    if (meant === undefined || name === `site/${meant}.hbs`) return [];
    const message = "The site does not use this layout.";
    const hint = `To replace a layout, name it site/${meant}.hbs.`;
    return findingAbout(file, { code: "template-invalid", severity: "warning", message, hint });
  });
}

function stemOf(name: string): string {
  return path.posix.basename(name, ".hbs");
}
