import type { Finding } from "../../findings/finding.js";
import { didYouMean } from "../../findings/nearest.js";
import type { Source } from "../../findings/source.js";
import { counted, listOf } from "../../findings/wording.js";
import { layoutFinding } from "./error.js";
import { arityOf, BLOCK_HELPERS, HELPERS } from "./helpers.js";
import type { ParsedLayout } from "./parse.js";
import { itemsIn, type LayoutScope, lookUp } from "./paths.js";

type Call = hbs.AST.MustacheStatement | hbs.AST.BlockStatement | hbs.AST.SubExpression;

const MOST_NAMES_LISTED = 12;
/** A limit on partial uses, since partials that each include another twice grow exponentially. */
const MOST_PARTIALS = 1000;

/** Finds what would make a layout fail or print nothing: its syntax, helpers, partials and paths. */
export function checkLayout(
  layout: ParsedLayout,
  samples: readonly object[],
  partial: (name: string) => ParsedLayout | undefined,
): Finding[] {
  const checker = new LayoutChecker(partial);
  checker.layout(layout, { samples, root: samples, named: new Map(), isInLoop: false });
  return [...checker.findings.values()];
}

class LayoutChecker {
  /** Keyed by place, since a partial is checked at each of its uses. */
  readonly findings = new Map<string, Finding>();
  /** The layout and the partials being checked, the innermost last. */
  readonly #open: ParsedLayout[] = [];
  readonly #inline = new Map<string, ParsedLayout>();
  #partialCount = 0;

  constructor(private readonly partial: (name: string) => ParsedLayout | undefined) {}

  layout(layout: ParsedLayout, scope: LayoutScope): void {
    if (layout.fault !== undefined) this.#add(layout.fault);
    if (this.#open.includes(layout)) return;
    this.#open.push(layout);
    this.#program(layout.program, scope);
    this.#open.pop();
  }

  get #source(): Source {
    return (this.#open.at(-1) as ParsedLayout).source;
  }

  #program(program: hbs.AST.Program | undefined, scope: LayoutScope): void {
    const body = program?.body ?? [];
    // An inline partial may be used above the place where it is defined.
    for (const statement of body.filter(({ type }) => type === "DecoratorBlock")) {
      this.#defineInline(statement as hbs.AST.DecoratorBlock);
    }
    for (const statement of body) {
      const { type } = statement;
      if (type === "MustacheStatement") this.#mustache(statement as hbs.AST.MustacheStatement, scope);
      else if (type === "BlockStatement") this.#block(statement as hbs.AST.BlockStatement, scope);
      else if (type === "PartialStatement") this.#usePartial(statement as hbs.AST.PartialStatement, scope);
      else if (type === "PartialBlockStatement" || type === "Decorator") this.#unsupported(statement);
    }
  }

  #mustache(mustache: hbs.AST.MustacheStatement, scope: LayoutScope): void {
    if (mustache.params.length > 0 || mustache.hash !== undefined) this.#call(mustache, scope);
    else this.#value(mustache.path, scope);
  }

  #block(block: hbs.AST.BlockStatement, scope: LayoutScope): void {
    const [samples] = this.#call(block, scope);
    const name = block.path.original;
    if (name !== "unless" && samples === undefined) {
      this.#program(block.program, { samples: [], root: scope.root, named: new Map(), isInLoop: true });
    } else if (name === "each" || name === "with") {
      const inner = name === "each" ? itemsIn(samples ?? []) : (samples ?? []);
      const params = (block.program?.blockParams ?? []).map(
        (param, index) => [param, index === 0 ? inner : []] as const,
      );
      const named = new Map([...scope.named, ...params]);
      this.#program(block.program, {
        ...scope,
        samples: inner,
        outer: scope,
        named,
        isInLoop: scope.isInLoop || name === "each",
      });
    } else {
      this.#program(block.program, scope);
    }
    this.#program(block.inverse, scope);
  }

  /** @returns The samples of each argument, undefined for one that leads nowhere. */
  #call(call: Call, scope: LayoutScope): (readonly unknown[] | undefined)[] {
    const name = String((call.path as hbs.AST.PathExpression).original);
    const isBlock = call.type === "BlockStatement";
    const arity = arityOf(name, isBlock);
    if (arity === undefined) {
      const known = isBlock ? BLOCK_HELPERS : [...Object.keys(HELPERS), "lookup"];
      const hint = didYouMean(name, known) ?? `Use ${listOf(known, "or")}.`;
      this.#report(call.path, `There is no ${isBlock ? "block helper" : "helper"} "${name}".`, hint);
      return [];
    }
    if (call.params.length !== arity || call.hash !== undefined) {
      this.#report(
        call,
        `"${name}" takes ${counted(arity, "argument")} and no options.`,
        "Correct the call.",
      );
    }
    return call.params.map((param) => this.#value(param, scope));
  }

  #value(expression: hbs.AST.Expression, scope: LayoutScope): readonly unknown[] | undefined {
    if (expression.type === "SubExpression") this.#call(expression as hbs.AST.SubExpression, scope);
    if (expression.type !== "PathExpression") return [];
    const path = expression as hbs.AST.PathExpression;
    const found = lookUp(path, scope);
    if (found.missing === undefined) return found.samples;
    this.#report(path, `There is no "${path.original}" here.`, hintFor(found.missing, found.known));
    return undefined;
  }

  #usePartial(use: hbs.AST.PartialStatement, scope: LayoutScope): void {
    if (use.name.type === "SubExpression") {
      this.#unsupported(use);
      return;
    }
    const name = String(use.name.original);
    const partial = this.#inline.get(name) ?? this.partial(name);
    const [context] = use.params;
    const given = (context === undefined ? scope.samples : this.#value(context, scope)) ?? [];
    const options = (use.hash?.pairs ?? []).map(({ key, value }) => ({
      [key]: this.#value(value, scope)?.[0],
    }));
    const samples = given.length === 0 ? [] : [...given, ...options];
    if (partial === undefined) {
      this.#report(
        use.name,
        `There is no partial "${name}".`,
        `Add partials/${name}.hbs to the templates folder.`,
      );
    } else if (++this.#partialCount <= MOST_PARTIALS) {
      this.layout(partial, { samples, root: scope.root, named: new Map(), isInLoop: scope.isInLoop });
    } else if (this.#partialCount === MOST_PARTIALS + 1) {
      const message = `Partials are included more than ${MOST_PARTIALS} times.`;
      const finding = layoutFinding(
        this.#source,
        use.loc,
        message,
        "Use fewer partials inside other partials.",
      );
      this.#add({ ...finding, code: "limit-exceeded" });
    }
  }

  #defineInline(block: hbs.AST.DecoratorBlock): void {
    const [name] = block.params;
    if (block.path.original !== "inline" || name?.type !== "StringLiteral") this.#unsupported(block);
    else
      this.#inline.set((name as hbs.AST.StringLiteral).value, {
        source: this.#source,
        program: block.program,
      });
  }

  #unsupported(node: hbs.AST.Node): void {
    const message = "Partial blocks, computed partial names and decorators are not supported.";
    this.#report(node, message, "Use a plain partial: {{> name}}.");
  }

  #report(node: hbs.AST.Node, message: string, hint: string): void {
    this.#add(layoutFinding(this.#source, node.loc, message, hint));
  }

  #add(finding: Finding): void {
    this.findings.set(`${finding.file}:${finding.line}:${finding.column}`, finding);
  }
}

function hintFor(missing: string, known: readonly string[]): string {
  if (known.length === 0) return `Remove "${missing}": the value at this place has no such part.`;
  const listed = known.length > MOST_NAMES_LISTED ? [...known.slice(0, MOST_NAMES_LISTED), "…"] : known;
  return didYouMean(missing, known) ?? `In place of "${missing}" there can be: ${listed.join(", ")}.`;
}
