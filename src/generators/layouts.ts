import { cached } from "../basics/collections.js";
import type { Finding } from "../findings/finding.js";
import type { Source } from "../findings/source.js";
import type { MarkdownRenderer } from "../markdown/renderers.js";
import { respelled, respelledPage, unescaped } from "../markdown/respell.js";
import { type Contexts, SAMPLE_CONTEXTS } from "./layouts/contexts.js";
import { Engine } from "./layouts/engine.js";
import { LayoutError } from "./layouts/error.js";

export { LayoutError };

type LayoutName = keyof Contexts;

export const LAYOUT_NAMES: readonly string[] = Object.keys(SAMPLE_CONTEXTS);

/** The layouts whose output a renderer reads as Markdown. The others print code, data or a return. */
const MARKDOWN_BLOCKS: readonly LayoutName[] = ["fields", "enum", "rules", "example-list"];
const LAYOUT_FILE = /^layouts\/([^/]+)\.hbs$/;

/** The NAME in `layouts/NAME.hbs`, whether or not there is such a layout. Undefined for any other path. */
export function layoutNameIn(path: string): string | undefined {
  return LAYOUT_FILE.exec(path)?.[1];
}

/** The Handlebars files that generated text goes out through. A broken one throws a `LayoutError`. */
export interface Layouts {
  /** What their Markdown is spelt for. */
  readonly renderer: MarkdownRenderer;
  /** A layout's output with no blank lines at its edges and no final line end. */
  block<Name extends LayoutName>(name: Name, context: Contexts[Name]): string;
  /** A layout's output with one final line end. */
  file<Name extends LayoutName>(name: Name, context: Contexts[Name]): string;
  /**
   * The output of the file at `path` in the templates folder, as a block; undefined if there is no such file.
   * @param samples Values like `context`, which between them hold every path that it can have.
   */
  include(path: string, context: object, samples: readonly object[]): string | undefined;
  /** The faults of the file at a path such as `layouts/fields.hbs`, found without running it. */
  check(path: string): Finding[];
  /** Every line that the file at `path` can print, as `layoutPattern` gives them. */
  pattern(path: string): string;
}

/** @param read Gives the file at a path in the templates folder: the project's own, else the packaged one. */
export function createLayouts(
  read: (path: string) => Source | undefined,
  renderer: MarkdownRenderer = {},
): Layouts {
  const engine = new Engine(read);
  const faults = new Map<string, Finding[]>();

  function check(path: string): Finding[] {
    const name = layoutNameIn(path) ?? "";
    const samples = Object.hasOwn(SAMPLE_CONTEXTS, name) ? [SAMPLE_CONTEXTS[name as LayoutName]] : [];
    return cached(faults, path, () => engine.check(path, samples));
  }

  function block(name: LayoutName, context: object): string {
    const path = `layouts/${name}.hbs`;
    refuse(check(path));
    const text = engine.run(path, context);
    if (name === "reference")
      return respelledPage(withPlainTitle(text, context as Contexts["reference"]), renderer);
    return MARKDOWN_BLOCKS.includes(name) ? respelled(text, renderer) : text;
  }

  return {
    renderer,
    block,
    check,
    pattern: (path) => engine.pattern(path),
    file: (name, context) => `${block(name, context)}\n`,
    include(path, context, samples) {
      if (!engine.has(path)) return undefined;
      refuse(engine.check(path, samples));
      return respelled(engine.run(path, context), renderer);
    },
  };
}

/** A project's layout may print `title: {{json title}}` in front matter, where the escapes of Markdown would show. */
function withPlainTitle(page: string, { title }: Contexts["reference"]): string {
  if (!page.startsWith("---")) return page;
  return page.replace(
    `\ntitle: ${JSON.stringify(title)}\n`,
    () => `\ntitle: ${JSON.stringify(unescaped(title))}\n`,
  );
}

function refuse(findings: readonly Finding[]): void {
  const [first] = findings;
  if (first !== undefined) throw new LayoutError(first, findings);
}
