import { appendTo } from "../../basics/collections.js";
import { literalPattern } from "../../basics/search.js";
import { entryOf } from "../../schema/entries.js";
import type { HttpBody, SchemaNode } from "../../schema/types.js";
import type { SaidBody } from "./http-exchange.js";

/** A scheme and a host, or a variable in their place: `$API`, `{{base}}`, `localhost:8080`. */
const ORIGIN = /^(?:[^/]*:\/\/)?[^/]*/;
const PARAMETER = /\{[^{}]*\}/;
/** What a deployment puts before the paths, though its description does not say so. */
const USUAL_PREFIX = /^(?:\/(?:api|rest|v\d[\w.]*))*$/;
const SUCCESS = /^2/;

interface OperationBody {
  readonly node: SchemaNode;
  readonly http: HttpBody;
}

interface PathPattern {
  /** Its first group is what stands before the path. */
  readonly pattern: RegExp;
  /** `/kilns/new` is more exact than `/kilns/{id}`. */
  readonly exactness: number;
  readonly bodies: readonly OperationBody[];
}

/** Finds the entries of API descriptions by method, path and status. */
export class OperationIndex {
  readonly #paths: PathPattern[];

  constructor(roots: readonly SchemaNode[]) {
    const byPath = new Map<string, OperationBody[]>();
    for (const node of roots) {
      const http = entryOf(node)?.http;
      if (http && !http.isCallback) appendTo(byPath, http.path, { node, http });
    }
    this.#paths = Array.from(byPath, ([path, bodies]) => {
      const literals = withoutFinalSlash(path).split(PARAMETER);
      const pattern = new RegExp(`^(.*?)${literals.map(literalPattern).join("[^/]+")}$`);
      return { pattern, exactness: literals.join("").length, bodies };
    });
  }

  get isEmpty(): boolean {
    return this.#paths.length === 0;
  }

  /** Several if two descriptions have the operation, or if the status is not given and several mean success. */
  find({ method, url, role, status }: SaidBody): SchemaNode[] {
    const path = pathOf(url);
    const matching = this.#paths.flatMap(({ pattern, exactness, bodies }) => {
      const prefix = pattern.exec(path)?.[1];
      if (prefix === undefined) return [];
      const fitting = bodies.filter(({ http }) => http.method === method && isBase(prefix, http));
      return fitting.map((body) => ({ ...body, exactness }));
    });
    const most = Math.max(...matching.map(({ exactness }) => exactness));
    const bodies = matching.filter(({ exactness, http }) => exactness === most && http.role === role);
    return (role === "request" ? bodies : withStatus(bodies, status)).map(({ node }) => node);
  }
}

/** The exact status comes first, then its range, then `default`. */
function withStatus(bodies: readonly OperationBody[], status: string | undefined): OperationBody[] {
  if (status === undefined) return bodies.filter(({ http }) => SUCCESS.test(http.status ?? ""));
  return (
    [status, `${status[0]}XX`, "DEFAULT"]
      .map((wanted) => bodies.filter(({ http }) => http.status?.toUpperCase() === wanted))
      .find((found) => found.length > 0) ?? []
  );
}

function isBase(prefix: string, { bases }: HttpBody): boolean {
  const isEndOf = (base: string): boolean =>
    new RegExp(`^${pathOf(base).split(PARAMETER).map(literalPattern).join("[^/]+")}$`).test(prefix);
  return USUAL_PREFIX.test(prefix) || bases.some(isEndOf);
}

/** `https://x.org/v1/kilns/?hot=1` gives `/v1/kilns`. */
function pathOf(url: string): string {
  return withoutFinalSlash(url.replace(/[?#].*/s, "").replace(ORIGIN, ""));
}

function withoutFinalSlash(path: string): string {
  return path.replace(/\/$/, "");
}
