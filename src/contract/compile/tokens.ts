import type { Json } from "../../data/json.js";
import { type Finding, findingIn } from "../../findings/finding.js";
import type { Source } from "../../findings/source.js";
import { type DataPath, describePath, itemPath } from "../template/data-path.js";
import type { EachBlock, IfBlock, TemplateOrigin } from "../template/elements.js";
import type { FieldSchema } from "../template/field-schema.js";
import type { TemplateSet } from "../types.js";
import { asHbsPath, equalityOf, type InlineTag, resolveMustache } from "./helpers.js";
import { isMistake, resolvePath, type TemplateMistake, type TemplateScope } from "./scope.js";
import {
  type HbsBlock,
  type HbsContent,
  type HbsMustache,
  type HbsPartial,
  type HbsProgram,
  TemplateFile,
} from "./syntax.js";

/** A piece of a template, after paths are resolved and partials are inserted. */
export type TemplateToken = { readonly origin: TemplateOrigin } & (
  | { readonly kind: "words"; readonly text: string; readonly isSeparator?: boolean }
  | { readonly kind: "break" }
  | { readonly kind: "inline"; readonly inline: InlineTag }
  | EachBlock<TemplateToken>
  | IfBlock<TemplateToken>
);

/** Partials that include each other several times can grow without limit. */
const MOST_PARTIALS = 1000;

/** The state of compiling one template: its files, and the mistakes found so far. It also makes the tokens. */
export class Compilation {
  readonly findings: Finding[] = [];
  readonly warnings: Finding[] = [];
  readonly #files: TemplateFile[] = [];
  readonly #including: string[] = [];
  #partialCount = 0;

  constructor(
    readonly source: Source,
    readonly templates: TemplateSet,
  ) {}

  tokens(schema: FieldSchema, union: FieldSchema): TemplateToken[] {
    return this.#tokensOfFile(this.source, {
      path: { steps: [], schema },
      loops: [],
      aliases: new Map(),
      union,
    });
  }

  findingAt(
    origin: TemplateOrigin | undefined,
    fault: TemplateMistake & Pick<Finding, "code"> & { pointer?: string },
  ): Finding {
    const source = this.#files[origin?.file ?? 0]?.source ?? this.source;
    return findingIn(source, { ...fault, span: origin?.span ?? { start: 0, end: 0 } });
  }

  refuse(origin: TemplateOrigin | undefined, mistake: TemplateMistake): void {
    this.findings.push(this.findingAt(origin, { code: "template-invalid", ...mistake }));
  }

  #tokensOfFile(source: Source, scope: TemplateScope): TemplateToken[] {
    const known = this.#files.find(
      (file) => file.source.text === source.text && file.source.file === source.file,
    );
    const file = known ?? new TemplateFile(source);
    if (!known) this.#files.push(file);
    if (file.fault && !known) this.findings.push(findingIn(source, file.fault));
    return this.#tokensOf(file.program, file, scope);
  }

  #tokensOf(program: HbsProgram | undefined, file: TemplateFile, scope: TemplateScope): TemplateToken[] {
    return (program?.body ?? []).flatMap((statement): TemplateToken[] => {
      if (statement.type === "CommentStatement") return [];
      if (statement.type === "ContentStatement") return this.#content(statement as HbsContent, file);
      const origin = { file: this.#files.indexOf(file), span: file.spanOf(statement) };
      const result = this.#statement(statement, origin, file, scope);
      if (Array.isArray(result)) return result;
      this.refuse(origin, result);
      return [{ kind: "words", text: "?", origin }];
    });
  }

  #statement(
    statement: hbs.AST.Statement,
    origin: TemplateOrigin,
    file: TemplateFile,
    scope: TemplateScope,
  ): TemplateToken[] | TemplateMistake {
    if (statement.type === "BlockStatement") return this.#block(statement as HbsBlock, origin, file, scope);
    if (statement.type === "PartialStatement") return this.#partial(statement as HbsPartial, scope);
    if (statement.type !== "MustacheStatement")
      return { message: "Decorators and partial blocks cannot be read back." };
    const inline = resolveMustache(statement as HbsMustache, scope);
    return isMistake(inline) ? inline : [{ kind: "inline", inline, origin }];
  }

  #content(content: HbsContent, file: TemplateFile): TemplateToken[] {
    const original = String(content.original);
    const stripped = original.slice(0, Math.max(original.indexOf(content.value), 0));
    const firstLine = content.loc.start.line + stripped.split("\n").length - 1;
    return content.value.split("\n").flatMap((text, index): TemplateToken[] => {
      const origin = { file: this.#files.indexOf(file), span: file.lineSpan(firstLine + index) };
      const words: TemplateToken[] = text === "" ? [] : [{ kind: "words", text, origin }];
      return index === 0 ? words : [{ kind: "break", origin }, ...words];
    });
  }

  #block(
    block: HbsBlock,
    whole: TemplateOrigin,
    file: TemplateFile,
    scope: TemplateScope,
  ): TemplateToken[] | TemplateMistake {
    const name = block.path.original;
    const isTest = ["if", "unless"].includes(name);
    const test = isTest ? equalityOf(block.params[0]) : undefined;
    const expression = test?.subject ?? asHbsPath(block.params[0]);
    if (!["each", "if", "unless", "with"].includes(name) || !expression || block.params.length > 1) {
      return {
        message: `{{#${name}}} cannot be read back here.`,
        hint: "Use #each, #if, #unless or #with, with one path. #if and #unless also take (eq path value).",
      };
    }
    const origin = { ...whole, span: file.spanOf(expression) };
    // `{{#unless @last}}, {{/unless}}` is the Handlebars way to write a separator between items.
    if (name === "unless" && expression.original === "@last")
      return this.#separator(block, origin, file, scope);
    const path = resolvePath(expression, scope);
    if (isMistake(path) || (name === "each" && !path.schema.allows("array"))) {
      this.refuse(origin, isMistake(path) ? path : notAnArray(path));
      return [];
    }
    const equals = test?.equals;
    if (isTest) this.#checkTest(path, equals, origin);
    const loop = { path };
    const inner =
      name === "each"
        ? entered(scope, itemPath(loop), block, [...scope.loops, loop])
        : entered(scope, path, block);
    const body = this.#tokensOf(block.program, file, name === "each" || name === "with" ? inner : scope);
    const otherwise = this.#tokensOf(block.inverse, file, scope);
    if (name === "each") return [{ kind: "each", loop, body, otherwise, origin }];
    if (name === "unless") return [{ kind: "if", path, equals, body: otherwise, otherwise: body, origin }];
    return [{ kind: "if", path, equals, entersValue: name === "with", body, otherwise, origin }];
  }

  #checkTest({ schema, steps, isForeign }: DataPath, equals: Json | undefined, origin: TemplateOrigin): void {
    const name = describePath(steps) || "this";
    if (equals === undefined && schema.is("boolean") && schema.constant === undefined) {
      const message = `This block tests whether ${name} is present, so false counts too.`;
      const hint = `To test its value, write (eq ${name} true).`;
      this.warnings.push(this.findingAt(origin, { code: "format-lint", message, hint }));
    } else if (
      equals !== undefined &&
      !isForeign &&
      schema.constant === undefined &&
      !schema.accepts(equals)
    ) {
      const hint = "Compare it with a value that the schema allows.";
      this.refuse(origin, { message: `${name} can never be ${JSON.stringify(equals)}.`, hint });
    }
  }

  #separator(
    block: HbsBlock,
    origin: TemplateOrigin,
    file: TemplateFile,
    scope: TemplateScope,
  ): TemplateToken[] | TemplateMistake {
    const [words, ...others] = this.#tokensOf(block.program, file, scope);
    if (words?.kind === "words" && others.length === 0) return [{ ...words, origin, isSeparator: true }];
    return { message: "{{#unless @last}} can only hold the separator of a list on one line." };
  }

  #partial(partial: HbsPartial, scope: TemplateScope): TemplateToken[] | TemplateMistake {
    const name = String((partial.name as hbs.AST.PathExpression).original);
    const source = this.templates.partial(name);
    if (!source)
      return {
        message: `There is no partial "${name}".`,
        hint: "Add it to the templates, or correct the name.",
      };
    if (this.#including.includes(name) || ++this.#partialCount > MOST_PARTIALS) {
      return {
        message: `The partial "${name}" includes itself, or is included too many times.`,
        hint: "Show recursive data with {{json path}}.",
      };
    }
    const expression = asHbsPath(partial.params[0]);
    const path = expression && resolvePath(expression, scope);
    if (path && isMistake(path)) return path;
    this.#including.push(name);
    const tokens = this.#tokensOfFile(source, path ? { ...scope, path, parent: scope } : scope);
    this.#including.pop();
    return partial.indent ? indented(tokens, partial.indent) : tokens;
  }
}

function notAnArray({ steps }: DataPath): TemplateMistake {
  return {
    message: `${describePath(steps) || "The data"} is not an array.`,
    hint: "Show an object's members one by one, or all of it with {{json path}}.",
  };
}

function entered(scope: TemplateScope, path: DataPath, block: HbsBlock, loops = scope.loops): TemplateScope {
  const alias = block.program?.blockParams?.[0];
  const aliases = alias === undefined ? scope.aliases : new Map([...scope.aliases, [alias, path]]);
  return { ...scope, path, parent: scope, loops, aliases };
}

export function spansLines(token: TemplateToken): boolean {
  if (token.kind === "each" || token.kind === "if")
    return [...token.body, ...token.otherwise].some(spansLines);
  return token.kind === "break";
}

function indented(tokens: readonly TemplateToken[], text: string): TemplateToken[] {
  return tokens.flatMap((token, index): TemplateToken[] => {
    if ((token.kind === "each" || token.kind === "if") && spansLines(token)) {
      return [{ ...token, body: indented(token.body, text), otherwise: indented(token.otherwise, text) }];
    }
    const startsLine = index === 0 || spansLines(tokens[index - 1] as TemplateToken);
    return startsLine ? [{ kind: "words", text, origin: token.origin }, token] : [token];
  });
}
