import { isContainer } from "../../data/json.js";
/**
 * The values that a tag in a template can reach. They are given as samples, which together hold every possible
 * path: with the sample `{a: {b: ""}}`, `{{a.b}}` passes and `{{a.c}}` is reported. With no samples, every path
 * passes.
 */
export interface LayoutScope {
  readonly samples: readonly unknown[];
  readonly outer?: LayoutScope;
  /** What `@root` sees. */
  readonly root: readonly unknown[];
  /** From `as |item key|`, this block's and those around it. */
  readonly named: ReadonlyMap<string, readonly unknown[]>;
  readonly isInLoop: boolean;
}

export type PathLookup =
  | { readonly samples: readonly unknown[]; readonly missing?: undefined }
  /** The part of the path that leads nowhere, and what could stand there. */
  | { readonly missing: string; readonly known: readonly string[] };

const LOOP_DATA = ["index", "key", "first", "last"];
const STARTS_AT_THIS = /^(this\b|\.)/;

export function lookUp(path: hbs.AST.PathExpression, scope: LayoutScope): PathLookup {
  const [head = "", ...tail] = path.parts;
  if (path.data) {
    if (head === "root") return follow(scope.root, tail);
    const known = scope.isInLoop ? ["root", ...LOOP_DATA] : ["root"];
    return known.includes(head)
      ? { samples: [] }
      : { missing: `@${head}`, known: known.map((name) => `@${name}`) };
  }
  const named = STARTS_AT_THIS.test(path.original) ? undefined : scope.named.get(head);
  if (named !== undefined) return follow(named, tail);
  let start = scope;
  for (let level = 0; level < path.depth; level++) {
    if (start.outer === undefined)
      return start.samples.length === 0 ? { samples: [] } : { missing: "../", known: [] };
    start = start.outer;
  }
  return follow(start.samples, path.parts);
}

/** What `{{#each}}` over these would see. */
export function itemsIn(samples: readonly unknown[]): unknown[] {
  return [...new Set(samples.filter(isContainer).flatMap((sample) => Object.values(sample)))];
}

function follow(start: readonly unknown[], keys: readonly string[]): PathLookup {
  let samples = start;
  for (const key of keys) {
    if (samples.every((sample) => sample === undefined)) return { samples: [] };
    const found = samples.flatMap((sample) => membersAt(sample, key));
    if (found.length === 0 && !samples.some((sample) => Array.isArray(sample) && INDEX.test(key))) {
      const records = samples.filter(isContainer).filter((sample) => !Array.isArray(sample));
      return { missing: key, known: [...new Set(records.flatMap((sample) => Object.keys(sample)))] };
    }
    samples = found;
  }
  return { samples };
}

const INDEX = /^\d+$/;

function membersAt(sample: unknown, key: string): unknown[] {
  if (Array.isArray(sample) && INDEX.test(key)) return sample;
  const holder = Object(sample) as Record<string, unknown>;
  return Object.hasOwn(holder, key) ? [holder[key]] : [];
}
