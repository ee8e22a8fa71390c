import type { Projection } from "../../contract/types.js";
import { diffSchemas } from "../../diff/index.js";
import type { DiffOptions, SchemaDiff } from "../../diff/types.js";
import type { Verdict } from "../../diff/verdict.js";
import { isError } from "../../findings/finding.js";
import type { SchemaNode } from "../../schema/types.js";
import type { OpenedSchema } from "../open-contract.js";

/** How many readings of a schema its comparison is worth. */
const COST_OF_A_PROOF = 4;

/** Compares two sound schemas, and their Markdown if either has templates and neither's are broken. */
export function compareSchemas(
  before: OpenedSchema,
  after: OpenedSchema,
  options: DiffOptions = {},
): SchemaDiff {
  const compare = (): SchemaDiff => {
    const [earlier, later] = [before, after].some(hasTemplates) ? [before, after].map(usableProjection) : [];
    if (earlier === undefined || later === undefined)
      return diffSchemas({ node: before.node }, { node: after.node }, options);
    return diffSchemas(
      { node: before.node, projection: earlier },
      { node: after.node, projection: later },
      options,
    );
  };
  return after.set.limit.run({
    run: compare,
    stopped: (_, { message }) => wholeChange(after.node, "unknown", message),
    sizeOf: () => COST_OF_A_PROOF * (before.set.weight + after.set.weight),
  });
}

/** A diff whose one change concerns the schema as a whole. */
export function wholeChange(node: SchemaNode, impact: Verdict, message: string): SchemaDiff {
  return { verdict: impact, changes: [{ pointer: node.pointer, impact, message, side: "after", node }] };
}

export function hasTemplates({ node, set }: OpenedSchema): boolean {
  return node.pointer === "" && set.templatesOf(node.document.file) !== undefined;
}

function usableProjection({ node, set }: OpenedSchema): Projection | undefined {
  const projection = set.projectionOf(node);
  return projection.check().some(isError) ? undefined : projection;
}
