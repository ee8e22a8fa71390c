import Handlebars from "handlebars";
import { cached } from "../basics/collections.js";
import type { Finding } from "../findings/finding.js";
import type { Source } from "../findings/source.js";
import { checkLayout } from "../generators/layouts/check.js";
import { FILE_START, LayoutError, layoutFinding } from "../generators/layouts/error.js";
import { HELPERS } from "../generators/layouts/helpers.js";
import { type ParsedLayout, parseLayout } from "../generators/layouts/parse.js";

export type ThemeLayout = "page" | "schema" | "listing" | "not-found" | "llms";

type CompiledLayout = ParsedLayout & { readonly run: Handlebars.TemplateDelegate };

/** The site's layouts and style sheets. Unlike the layouts of generated Markdown, these escape what `{{…}}` prints. */
export class Theme {
  readonly #handlebars = Handlebars.create();
  readonly #layouts = new Map<string, CompiledLayout | undefined>();

  constructor(private readonly read: (name: string) => Source | undefined) {
    this.#handlebars.registerHelper(HELPERS as Handlebars.HelperDeclareSpec);
  }

  /**
   * A key with no value must still be in `context`, as undefined. A layout that names an absent key is an error.
   * @throws LayoutError
   */
  render(name: ThemeLayout, context: object): string {
    const layout = this.#layout(name);
    if (layout === undefined) throw new Error(`The packaged layout site/${name}.hbs is missing.`);
    const faults = checkLayout(layout, [context], (partial) => this.#layout(partial)).map(forSite);
    if (faults[0] !== undefined) throw new LayoutError(faults[0], faults);
    let html: string;
    try {
      html = layout.run(context);
    } catch (error) {
      const reason =
        error instanceof RangeError ? "a partial includes itself without end" : (error as Error).message;
      throw new LayoutError(layoutFinding(layout.source, FILE_START, `This template failed: ${reason}.`));
    }
    if (html.trim() !== "") return html;
    throw new LayoutError(layoutFinding(layout.source, FILE_START, "This template printed nothing."));
  }

  /** The style sheets as one, the project's additions last. */
  styles(): string {
    const names = ["colours", "frame", "prose", "search", "schema", "versions", "playground", "custom"];
    return names.map((name) => this.read(`${name}.css`)?.text ?? "").join("\n");
  }

  #layout(name: string): CompiledLayout | undefined {
    return cached(this.#layouts, name, () => {
      const source = this.read(`${name}.hbs`);
      // Indenting a partial's lines would change the code blocks in it.
      const run = this.#handlebars.compile(source?.text ?? "", { preventIndent: true });
      if (source !== undefined) this.#handlebars.registerPartial(name, run);
      return source && { ...parseLayout(source), run };
    });
  }
}

/** The shared check's hints say `partials/`, but the site's partials are in `site/`. */
function forSite(finding: Finding): Finding {
  return { ...finding, hint: finding.hint.replace("partials/", "site/") };
}
