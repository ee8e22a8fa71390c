/** A type as json-schema-to-typescript wrote it, less its parentheses, ready to be laid out. */
export type TypeSyntax =
  | { readonly kind: "name"; readonly text: string }
  | { readonly kind: "union" | "intersection" | "tuple"; readonly members: readonly TypeSyntax[] }
  | { readonly kind: "array"; readonly item: TypeSyntax }
  | { readonly kind: "rest"; readonly array: TypeSyntax }
  | { readonly kind: "object"; readonly fields: readonly FieldSyntax[] };

export interface FieldSyntax {
  readonly key: string;
  readonly optional: boolean;
  readonly type: TypeSyntax;
}

export const INDEX_KEY = "[k: string]";

/** A comment, an index key, a string, a spread, a word or number, or one mark. */
const TOKEN = /\/\*[^/]*\/|\[k: string\]|"[^"\\]*(?:\\.[^"\\]*)*"|\.\.\.|[\w$.+-]+|\S/g;

/** The types of the members of the one interface in `source`. */
export function parseTypes(source: string): TypeSyntax[] {
  const tokens = source.slice(source.indexOf("{") + 1).match(TOKEN) ?? [];
  return new Parser(tokens.filter((token) => !token.startsWith("/*"))).fields().map((field) => field.type);
}

class Parser {
  #next = 0;

  constructor(private readonly tokens: readonly string[]) {}

  fields(): FieldSyntax[] {
    const fields: FieldSyntax[] = [];
    while (!this.#accept("}")) {
      const key = this.#take();
      const optional = this.#accept("?");
      this.#take();
      fields.push({ key, optional, type: this.#type() });
    }
    return fields;
  }

  #type(): TypeSyntax {
    return this.#joined("union", "|", () => this.#joined("intersection", "&", () => this.#term()));
  }

  #joined(kind: "union" | "intersection", mark: string, read: () => TypeSyntax): TypeSyntax {
    const first = read();
    if (this.tokens[this.#next] !== mark) return first;
    const members = [first];
    while (this.#accept(mark)) members.push(read());
    return { kind, members: members.flatMap((member) => (member.kind === kind ? member.members : member)) };
  }

  #term(): TypeSyntax {
    let type = this.#primary();
    while (this.#accept("[")) {
      this.#take();
      type = { kind: "array", item: type };
    }
    return type;
  }

  #primary(): TypeSyntax {
    const token = this.#take();
    if (token === "{") return { kind: "object", fields: this.fields() };
    if (token === "...") return { kind: "rest", array: this.#term() };
    if (token === "(") {
      const inner = this.#type();
      this.#take();
      return inner;
    }
    if (token !== "[") return { kind: "name", text: token };
    const members: TypeSyntax[] = [];
    while (!this.#accept("]")) {
      members.push(this.#type());
      this.#accept(",");
    }
    return { kind: "tuple", members };
  }

  #take(): string {
    const token = this.tokens[this.#next++];
    if (token === undefined) throw new Error("json-schema-to-typescript wrote a type that ends too early.");
    return token;
  }

  #accept(token: string): boolean {
    const isNext = this.tokens[this.#next] === token;
    if (isNext) this.#next++;
    return isNext;
  }
}
