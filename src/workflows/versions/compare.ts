import { memoised } from "../../basics/collections.js";
import type { Codec } from "../../contract/types.js";
import { combinedDiff, diffSchemas } from "../../diff/index.js";
import type { DiffOptions, SchemaDiff } from "../../diff/types.js";
import type { Verdict } from "../../diff/verdict.js";
import { WorkCounter } from "../../diff/work.js";
import { isError } from "../../findings/finding.js";
import { counted } from "../../findings/wording.js";
import { reportProgress } from "../../project/progress.js";
import type { SchemaSet } from "../../project/schema-set.js";
import { TimeLimit } from "../../project/time-limit.js";
import type { SchemaNode } from "../../schema/types.js";
import type { OpenedSchema } from "../contracts/open-schema.js";
import { directedPairs } from "./api-directions.js";

/**
 * Comparisons have their own time limit: one that is stopped gives "unknown", and must not use up the time for
 * checks.
 */
const limitOf = memoised((_set: SchemaSet) => new TimeLimit());

/**
 * Each counted step earns as much time as reading this many characters, which is several times what it needs. So the
 * count ends a large comparison, and the time limit only one that is stuck in a pattern, a rule or a template.
 */
const CHARACTERS_PER_STEP = 25;

/** Compares two sound schemas. Unless a direction is given, those of an API are compared in the ways that it uses them. */
export function compareSchemas(
  before: OpenedSchema,
  after: OpenedSchema,
  options: DiffOptions = {},
): SchemaDiff {
  reportProgress(`Comparing ${after.node.document.file}`);
  const pairs = options.direction === undefined ? directedPairs(before.node, after.node) : [];
  if (pairs.length === 0) return compareOnce(before, after, options);
  // Templates belong to the entry, and not to a request's reading of it.
  const isTemplated = [before, after].some(hasTemplates);
  return combinedDiff(
    pairs.flatMap(({ direction, ...nodes }) => {
      const [earlier, later] = isTemplated
        ? [before, after]
        : [
            { ...before, node: nodes.before },
            { ...after, node: nodes.after },
          ];
      return compareOnce(earlier, later, { direction }).changes;
    }),
  );
}

/** If either schema has templates, and none is broken, their Markdown forms are compared too. */
function compareOnce(before: OpenedSchema, after: OpenedSchema, options: DiffOptions): SchemaDiff {
  let work = new WorkCounter();
  const compare = (): SchemaDiff => {
    work = new WorkCounter();
    const [earlier, later] = [before, after].some(hasTemplates) ? [before, after].map(usableCodec) : [];
    if (earlier === undefined || later === undefined)
      return diffSchemas({ node: before.node }, { node: after.node }, options, work);
    return diffSchemas(
      { node: before.node, codec: earlier },
      { node: after.node, codec: later },
      options,
      work,
    );
  };
  return limitOf(after.set).run({
    run: compare,
    stopped: (_, { message, hint }) => wholeChange(after.node, "unknown", `${message} ${hint}`),
    sizeOf: () => before.set.weight + after.set.weight + work.steps * CHARACTERS_PER_STEP,
  });
}

/** A diff whose one change concerns the schema as a whole. */
export function wholeChange(node: SchemaNode, impact: Verdict, message: string): SchemaDiff {
  return { verdict: impact, changes: [{ pointer: node.pointer, impact, message, side: "after", node }] };
}

/** The message of a diff's first change, and how many others it has. */
export function firstChangeOf({ changes }: SchemaDiff): string {
  const rest = changes.length > 1 ? ` (And ${counted(changes.length - 1, "other change")}.)` : "";
  return `${changes[0]?.message ?? ""}${rest}`;
}

export function hasTemplates({ node, set }: OpenedSchema): boolean {
  return set.hasTemplates(node);
}

function usableCodec({ node, set }: OpenedSchema): Codec | undefined {
  const codec = set.codecOf(node);
  return codec.check().some(isError) ? undefined : codec;
}
