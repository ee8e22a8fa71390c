import { type Finding, findingIn } from "../../findings/finding.js";
import type { Source } from "../../findings/source.js";
import type { Form } from "../form.js";
import type { Each, If, Origin } from "../layout.js";
import { describePath, itemPlace, type Place } from "../place.js";
import type { TemplateSet } from "../types.js";
import { asPath, type Inline, resolveMustache } from "./helpers.js";
import { isMistake, type Mistake, resolvePlace, type Scope } from "./scope.js";
import {
  type BlockStatement,
  type Content,
  type Mustache,
  type PartialStatement,
  type Program,
  TemplateFile,
} from "./syntax.js";

/** A template with its paths resolved and its partials put in. */
export type Token = { readonly origin: Origin } & (
  | { readonly kind: "words"; readonly text: string; readonly isSeparator?: boolean }
  | { readonly kind: "break" }
  | { readonly kind: "inline"; readonly inline: Inline }
  | Each<Token>
  | If<Token>
);

/** Bounds what partials that include each other many times over can grow to. */
const MOST_PARTIALS = 1000;

/** One template with its partials, and the mistakes found in them. */
export class Template {
  readonly findings: Finding[] = [];
  readonly #files: TemplateFile[] = [];
  readonly #including: string[] = [];
  #partialCount = 0;

  constructor(
    readonly source: Source,
    readonly templates: TemplateSet,
  ) {}

  tokens(form: Form, union: Form): Token[] {
    return this.#tokensOfFile(this.source, {
      place: { path: [], form },
      loops: [],
      aliases: new Map(),
      union,
    });
  }

  findingAt(
    origin: Origin | undefined,
    fault: Mistake & Pick<Finding, "code"> & { pointer?: string },
  ): Finding {
    const source = this.#files[origin?.file ?? 0]?.source ?? this.source;
    return findingIn(source, { ...fault, span: origin?.span ?? { start: 0, end: 0 } });
  }

  refuse(origin: Origin | undefined, mistake: Mistake): void {
    this.findings.push(this.findingAt(origin, { code: "template-invalid", ...mistake }));
  }

  #tokensOfFile(source: Source, scope: Scope): Token[] {
    const known = this.#files.find(
      (file) => file.source.text === source.text && file.source.file === source.file,
    );
    const file = known ?? new TemplateFile(source);
    if (!known) this.#files.push(file);
    if (file.fault && !known) this.findings.push(findingIn(source, file.fault));
    return this.#tokensOf(file.program, file, scope);
  }

  #tokensOf(program: Program | undefined, file: TemplateFile, scope: Scope): Token[] {
    return (program?.body ?? []).flatMap((statement): Token[] => {
      if (statement.type === "CommentStatement") return [];
      if (statement.type === "ContentStatement") return this.#content(statement as Content, file);
      const origin = { file: this.#files.indexOf(file), span: file.spanOf(statement) };
      const result = this.#statement(statement, origin, file, scope);
      if (Array.isArray(result)) return result;
      this.refuse(origin, result);
      return [{ kind: "words", text: "?", origin }];
    });
  }

  #statement(
    statement: hbs.AST.Statement,
    origin: Origin,
    file: TemplateFile,
    scope: Scope,
  ): Token[] | Mistake {
    if (statement.type === "BlockStatement")
      return this.#block(statement as BlockStatement, origin, file, scope);
    if (statement.type === "PartialStatement") return this.#partial(statement as PartialStatement, scope);
    if (statement.type !== "MustacheStatement")
      return { message: "Decorators and partial blocks cannot be read back." };
    const inline = resolveMustache(statement as Mustache, scope);
    return isMistake(inline) ? inline : [{ kind: "inline", inline, origin }];
  }

  #content(content: Content, file: TemplateFile): Token[] {
    const original = String(content.original);
    const stripped = original.slice(0, Math.max(original.indexOf(content.value), 0));
    const firstLine = content.loc.start.line + stripped.split("\n").length - 1;
    return content.value.split("\n").flatMap((text, index): Token[] => {
      const origin = { file: this.#files.indexOf(file), span: file.lineSpan(firstLine + index) };
      const words: Token[] = text === "" ? [] : [{ kind: "words", text, origin }];
      return index === 0 ? words : [{ kind: "break", origin }, ...words];
    });
  }

  #block(block: BlockStatement, whole: Origin, file: TemplateFile, scope: Scope): Token[] | Mistake {
    const name = block.path.original;
    const path = asPath(block.params[0]);
    if (!["each", "if", "unless", "with"].includes(name) || !path || block.params.length > 1) {
      return {
        message: `{{#${name}}} cannot be read back here.`,
        hint: "Use #each, #if, #unless or #with, with one path.",
      };
    }
    const origin = { ...whole, span: file.spanOf(path) };
    // Between the items of a list on one line, this is how Handlebars writes a separator.
    if (name === "unless" && path.original === "@last") return this.#separator(block, origin, file, scope);
    const place = resolvePlace(path, scope);
    if (isMistake(place) || (name === "each" && !place.form.allows("array"))) {
      this.refuse(origin, isMistake(place) ? place : notAnArray(place));
      return [];
    }
    const loop = { place };
    const inner =
      name === "each"
        ? entered(scope, itemPlace(loop), block, [...scope.loops, loop])
        : entered(scope, place, block);
    const body = this.#tokensOf(block.program, file, name === "each" || name === "with" ? inner : scope);
    const otherwise = this.#tokensOf(block.inverse, file, scope);
    if (name === "each") return [{ kind: "each", loop, body, otherwise, origin }];
    if (name === "unless") return [{ kind: "if", place, body: otherwise, otherwise: body, origin }];
    return [{ kind: "if", place, entersValue: name === "with", body, otherwise, origin }];
  }

  #separator(block: BlockStatement, origin: Origin, file: TemplateFile, scope: Scope): Token[] | Mistake {
    const [words, ...others] = this.#tokensOf(block.program, file, scope);
    if (words?.kind === "words" && others.length === 0) return [{ ...words, origin, isSeparator: true }];
    return { message: "{{#unless @last}} can only hold the separator of a list on one line." };
  }

  #partial(partial: PartialStatement, scope: Scope): Token[] | Mistake {
    const name = String((partial.name as hbs.AST.PathExpression).original);
    const source = this.templates.partial(name);
    if (!source)
      return {
        message: `There is no partial "${name}".`,
        hint: "Add it to the templates, or correct the name.",
      };
    if (this.#including.includes(name) || ++this.#partialCount > MOST_PARTIALS) {
      return {
        message: `The partial "${name}" is included without end.`,
        hint: "Show recursive data with {{json path}}.",
      };
    }
    const path = asPath(partial.params[0]);
    const place = path && resolvePlace(path, scope);
    if (place && isMistake(place)) return place;
    this.#including.push(name);
    const tokens = this.#tokensOfFile(source, place ? { ...scope, place, parent: scope } : scope);
    this.#including.pop();
    return partial.indent ? indented(tokens, partial.indent) : tokens;
  }
}

function notAnArray({ path }: Place): Mistake {
  return {
    message: `${describePath(path) || "The data"} is not an array.`,
    hint: "Show an object's members one by one, or all of it with {{json path}}.",
  };
}

function entered(scope: Scope, place: Place, block: BlockStatement, loops = scope.loops): Scope {
  const alias = block.program?.blockParams?.[0];
  const aliases = alias === undefined ? scope.aliases : new Map([...scope.aliases, [alias, place]]);
  return { ...scope, place, parent: scope, loops, aliases };
}

export function spansLines(token: Token): boolean {
  if (token.kind === "each" || token.kind === "if")
    return [...token.body, ...token.otherwise].some(spansLines);
  return token.kind === "break";
}

function indented(tokens: readonly Token[], text: string): Token[] {
  return tokens.flatMap((token, index): Token[] => {
    if ((token.kind === "each" || token.kind === "if") && spansLines(token)) {
      return [{ ...token, body: indented(token.body, text), otherwise: indented(token.otherwise, text) }];
    }
    const startsLine = index === 0 || spansLines(tokens[index - 1] as Token);
    return startsLine ? [{ kind: "words", text, origin: token.origin }, token] : [token];
  });
}
