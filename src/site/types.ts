import type { SiteConfig } from "../../generated/types/schemark-config.js";
import type { Codec, TemplateSet } from "../contract/types.js";
import type { SchemaDiff } from "../diff/types.js";
import type { Fault, Finding } from "../findings/finding.js";
import type { Source } from "../findings/source.js";
import type { Layouts } from "../generators/layouts.js";
import type { SchemaNode } from "../schema/types.js";

/** All that a site is made from. Files are named by their paths from the project's root. */
export interface SiteInput {
  readonly settings: SiteSettings;
  readonly nav: NavSettings | undefined;
  readonly docs: readonly Source[];
  readonly schemas: readonly SiteSchema[];
  readonly refs: Readonly<Record<string, string>>;
  /** The generated folder. A link to one of its reference pages leads to that schema's page. */
  readonly generated: string | false;
  /** For the types and the Markdown form of a schema's page. */
  readonly layouts: Layouts;
  readonly files: ProjectFiles;
  /** A file of `site/` in the templates folder: the project's own, else the packaged one. */
  readTheme(name: string): Source | undefined;
  /** The project's own fonts and images in that `site/` folder: each name, with its path. */
  readonly themeAssets: ReadonlyMap<string, string>;
  onProgress(step: string, done: number, total: number): void;
}

export interface SiteSettings {
  readonly title: string;
  readonly description: string | undefined;
  readonly language: string;
  /** Starts and ends with a slash. */
  readonly base: string;
  readonly repository: Repository | undefined;
}

export interface Repository {
  readonly url: string;
  /** Where the repository's host shows a file or folder. */
  urlOf(file: string): string;
}

export type NavEntry = NonNullable<SiteConfig["nav"]>[number];

export interface NavSettings {
  readonly entries: readonly NavEntry[];
  matcherFor(glob: string): (file: string) => boolean;
  /** Turns a fault into a finding in the config file. `pointer` is relative to `nav`. */
  findingAt(pointer: string, fault: Fault): Finding;
}

export interface SiteSchema {
  readonly root: SchemaNode;
  /** Absent when its templates have errors, and `severity` in the config lets the build go on. */
  readonly codec: Codec | undefined;
  readonly templates: TemplateSet | undefined;
  /** Its own file and every file that it refers to. */
  readonly sources: readonly Source[];
  /** For a member of a family: what changed since the release before it. */
  readonly history?: { readonly since: string; readonly diff: SchemaDiff } | undefined;
}

/** The files that docs may link to. What lies outside the project does not exist. */
export interface ProjectFiles {
  kindOf(file: string): "file" | "folder" | undefined;
  bytesOf(file: string): Uint8Array | undefined;
}

/** Contents by their paths in the output folder. */
export type SiteFiles = Map<string, string | Uint8Array>;

/** What links and the sidebar need to know about a page. */
export interface SitePage {
  /** The doc or schema that it shows. */
  readonly file: string;
  /** Its folder in the site; empty for the home page. */
  readonly route: string;
  readonly title: string;
  /** Its name in the sidebar. */
  readonly label: string;
  /** The path by which the sidebar groups it, if that is not `file`: a family's has no version. */
  readonly listedAt?: string | undefined;
  /** The page that stands for it in the sidebar: a family's current member stands for the others. */
  readonly listedAs?: SitePage | undefined;
  /** Its place among the pages of its folder, if its front matter asks for one. */
  readonly position?: number | undefined;
  readonly description: string | undefined;
  /** The id that a link's fragment stands for, if the page has it. */
  anchorFor(fragment: string): string | undefined;
  readonly anchors: ReadonlySet<string>;
}

export interface OutlineHeading {
  readonly id: string;
  readonly text: string;
  readonly isNested: boolean;
}

/** What a page puts inside the frame that all pages share. */
export interface PageBody {
  readonly html: string;
  readonly outline: readonly OutlineHeading[];
  /** What the search indexes. Each heading with an id can be a result of its own. */
  readonly searchHtml: string;
}
