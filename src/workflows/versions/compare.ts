import { memoised } from "../../basics/collections.js";
import type { Codec } from "../../contract/types.js";
import { diffSchemas } from "../../diff/index.js";
import type { DiffOptions, SchemaDiff } from "../../diff/types.js";
import type { Verdict } from "../../diff/verdict.js";
import { isError } from "../../findings/finding.js";
import type { SchemaSet } from "../../project/schema-set.js";
import { TimeLimit } from "../../project/time-limit.js";
import type { SchemaNode } from "../../schema/types.js";
import type { OpenedSchema } from "../contracts/open-schema.js";

/** A limit apart from that of the checks, since a comparison that is stopped fails nothing. */
const limitOf = memoised((_set: SchemaSet) => new TimeLimit());

/** Compares two sound schemas, and their Markdown if either has templates and neither's are broken. */
export function compareSchemas(
  before: OpenedSchema,
  after: OpenedSchema,
  options: DiffOptions = {},
): SchemaDiff {
  const compare = (): SchemaDiff => {
    const [earlier, later] = [before, after].some(hasTemplates) ? [before, after].map(usableCodec) : [];
    if (earlier === undefined || later === undefined)
      return diffSchemas({ node: before.node }, { node: after.node }, options);
    return diffSchemas({ node: before.node, codec: earlier }, { node: after.node, codec: later }, options);
  };
  return limitOf(after.set).run({
    run: compare,
    stopped: (_, { message }) => wholeChange(after.node, "unknown", message),
    sizeOf: () => before.set.weight + after.set.weight,
  });
}

/** A diff whose one change concerns the schema as a whole. */
export function wholeChange(node: SchemaNode, impact: Verdict, message: string): SchemaDiff {
  return { verdict: impact, changes: [{ pointer: node.pointer, impact, message, side: "after", node }] };
}

export function hasTemplates({ node, set }: OpenedSchema): boolean {
  return set.hasTemplates(node);
}

function usableCodec({ node, set }: OpenedSchema): Codec | undefined {
  const codec = set.codecOf(node);
  return codec.check().some(isError) ? undefined : codec;
}
