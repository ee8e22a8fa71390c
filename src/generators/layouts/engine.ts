import Handlebars from "handlebars";
import { cached } from "../../basics/collections.js";
import type { Finding } from "../../findings/finding.js";
import type { Source } from "../../findings/source.js";
import { checkLayout } from "./check.js";
import { FILE_START, LayoutError, layoutFinding } from "./error.js";
import { asText, HELPERS, isThere } from "./helpers.js";
import { type ParsedLayout, parseLayout } from "./parse.js";
import { layoutPattern } from "./pattern.js";
import { AS_TEXT, IS_THERE, rewrite } from "./rewrite.js";

const RUNTIME_HELPERS = { ...HELPERS, [AS_TEXT]: asText, [IS_THERE]: isThere };

/** Reads, checks and runs Handlebars files, each at most once. */
export class Engine {
  readonly #sources = new Map<string, Source | undefined>();
  readonly #parsed = new Map<Source, ParsedLayout>();
  readonly #compiled = new Map<Source, Handlebars.TemplateDelegate>();
  #handlebars: typeof Handlebars | undefined;

  constructor(private readonly read: (path: string) => Source | undefined) {}

  has(path: string): boolean {
    return this.#source(path) !== undefined;
  }

  /** @param samples Values like the context; with none, paths are not checked. */
  check(path: string, samples: readonly object[]): Finding[] {
    const source = this.#source(path);
    return source === undefined
      ? []
      : checkLayout(this.#parse(source), samples, (name) => this.#partial(name));
  }

  /** Runs a file that has passed its check. The output has no blank lines at its edges. */
  run(path: string, context: object): string {
    const source = this.#source(path);
    if (source === undefined) throw new Error(`The packaged layout ${path} is missing.`);
    let output: string;
    try {
      output = this.#compile(source)(context, {
        allowProtoPropertiesByDefault: false,
        allowProtoMethodsByDefault: false,
      });
    } catch (error) {
      const reason =
        error instanceof RangeError ? "a partial includes itself without end" : (error as Error).message;
      throw new LayoutError(layoutFinding(source, FILE_START, `This template failed: ${reason}.`));
    }
    if (output.trim() !== "") return withoutEdgeLines(output);
    const hint = "Check its paths and conditions against the context that it is given.";
    throw new LayoutError(layoutFinding(source, FILE_START, "This template printed nothing.", hint));
  }

  pattern(path: string): string {
    const source = this.#source(path);
    return layoutPattern(source && this.#parse(source), (name) => this.#partial(name));
  }

  #source(path: string): Source | undefined {
    return cached(this.#sources, path, () => this.read(path));
  }

  #parse(source: Source): ParsedLayout {
    return cached(this.#parsed, source, () => parseLayout(source));
  }

  /** Finds a partial and makes it available to the templates that run later. */
  #partial(name: string): ParsedLayout | undefined {
    const paths = [`layouts/${name}.hbs`, `partials/${name}.hbs`, `${name}.hbs`];
    const path = paths.find((candidate) => this.has(candidate));
    const source = path === undefined ? undefined : this.#source(path);
    if (source === undefined) return undefined;
    this.#environment().registerPartial(name, (context, options) => this.#compile(source)(context, options));
    return this.#parse(source);
  }

  #compile(source: Source): Handlebars.TemplateDelegate {
    return cached(this.#compiled, source, () => {
      // A tree of its own, since the checker reads the one as written.
      const { program } = parseLayout(source);
      rewrite(program);
      const knownHelpers = Object.fromEntries(Object.keys(RUNTIME_HELPERS).map((name) => [name, true]));
      return this.#environment().compile(program, {
        knownHelpers,
        knownHelpersOnly: true,
        preventIndent: true,
      });
    });
  }

  #environment(): typeof Handlebars {
    if (this.#handlebars === undefined) {
      this.#handlebars = Handlebars.create();
      this.#handlebars.registerHelper(RUNTIME_HELPERS as Handlebars.HelperDeclareSpec);
    }
    return this.#handlebars;
  }
}

/** Spaces on the first and last lines stay, since they may belong to a value. */
function withoutEdgeLines(text: string): string {
  const start = text.lastIndexOf("\n", text.length - text.trimStart().length) + 1;
  const end = text.indexOf("\n", text.trimEnd().length);
  return text.slice(start, end === -1 ? undefined : end);
}
