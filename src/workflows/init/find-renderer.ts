import { memberOf } from "../../data/json.js";
import { type MarkdownRenderer, RENDERERS, type RendererName } from "../../markdown/renderers.js";
import type { Project } from "../../project/project.js";
import { type FileStore, sourceIn } from "../../project/store.js";

/** Each site generator's config file, and a word that it must hold where other tools use that name too. */
const CONFIG_FILES: readonly { renderer: RendererName; name: RegExp; word?: RegExp }[] = [
  { renderer: "docusaurus", name: /(^|\/)docusaurus\.config\.\w+$/ },
  { renderer: "mkdocs", name: /(^|\/)mkdocs\.ya?ml$/ },
  { renderer: "vitepress", name: /(^|\/)\.vitepress\/config(\/index)?\.\w+$/ },
  { renderer: "starlight", name: /(^|\/)astro\.config\.\w+$/, word: /starlight/ },
  { renderer: "hugo", name: /(^|\/)hugo\.(toml|ya?ml|json)$/ },
  { renderer: "hugo", name: /(^|\/)config\.(toml|ya?ml)$/, word: /^baseURL\b/m },
];
const NOT_THE_PROJECTS_SITE = /(^|\/)(tests?|fixtures?|__\w+__|testdata|examples?|templates?|themes)\//i;

/** The generator of the repository's site. Of several, the one whose config is nearest to the root. */
export function findRenderer(store: FileStore, files: readonly string[]): RendererName | undefined {
  const found = files.flatMap((file) =>
    CONFIG_FILES.filter(({ name }) => name.test(file) && !NOT_THE_PROJECTS_SITE.test(file))
      .filter(({ word }) => word?.test(sourceIn(store, file)?.text ?? "") ?? true)
      .map(({ renderer }) => ({ renderer, depth: file.split("/").length })),
  );
  return found.sort((left, right) => left.depth - right.depth)[0]?.renderer;
}

/** The config's renderer. If it names none, one whose build a marker could break is looked for near the root. */
export function likelyRenderer({ config, disk }: Project): MarkdownRenderer {
  if (memberOf(config.file?.data.value, "renderer") !== undefined) return RENDERERS[config.renderer];
  const configs = disk.list(["", "*/", "*/*/"].map((folder) => `${folder}{docusaurus.config,hugo}.*`));
  return RENDERERS[findRenderer(disk, configs) ?? config.renderer];
}
