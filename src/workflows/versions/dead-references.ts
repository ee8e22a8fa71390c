import { memoised, reachableFrom } from "../../basics/collections.js";
import type { Finding } from "../../findings/finding.js";
import { Project } from "../../project/project.js";
import { findingAt, isDeadEnd, isSound } from "../../schema/check.js";
import type { SchemaFault } from "../../schema/checks/schema-fault.js";
import { partsAndTargetsOf } from "../../schema/checks/soundness.js";
import { faultsOfSubschema } from "../../schema/checks/subschema.js";
import { wholeSchemaAround } from "../../schema/entries.js";
import type { SchemaNode } from "../../schema/types.js";
import type { BaseComparison } from "./base-comparison.js";

/** The errors in the whole schema around a node, and in all that it refers to. */
const errorsAround = memoised((node: SchemaNode): SchemaFault[] => {
  const starts = [wholeSchemaAround(node), node].filter((start) => !isSound(start));
  const nodes = new Set(starts.flatMap((start) => reachableFrom(start, partsAndTargetsOf)));
  return [...nodes].flatMap(faultsOfSubschema).filter(({ fault }) => fault.severity !== "warning");
});

/** Whether a schema has no error besides references that lead nowhere. */
export function isSoundButForDeadReferences(node: SchemaNode): boolean {
  return errorsAround(node).every(({ fault }) => isDeadEnd(fault));
}

/** Two versions can be compared if they have no errors, or only the same dead references. */
export function canCompare(before: SchemaNode | undefined, after: SchemaNode): boolean {
  if (before === undefined || ![before, after].every(isSoundButForDeadReferences)) return false;
  return deadTargetsAround(before) === deadTargetsAround(after);
}

/** Whether a schema has been edited since the base, and had errors there already. */
export function isEditedWithOldErrors(root: SchemaNode, comparison: BaseComparison): boolean {
  const earlier = comparison.earlierNodeOf(root);
  return earlier !== undefined && !isSound(earlier) && !comparison.isUntouched(root);
}

function deadTargetsAround(node: SchemaNode): string {
  return [...new Set(errorsAround(node).map((error) => error.node.value))].sort().join("\n");
}

/** For a schema that was compared: a warning at each of its dead references. */
export function deadReferenceWarnings(node: SchemaNode): Finding[] {
  return errorsAround(node).map(({ node: reference, fault }) =>
    findingAt(reference, {
      ...fault,
      severity: "warning",
      message: `${fault.message} Both versions have it, so its target is assumed to be unchanged.`,
    }),
  );
}

/** A dead reference stops `generate`, and so a bump. If the base had each one already, this makes them warnings. */
export function toleratingOldDeadReferences(
  project: Project,
  earlierOf: (root: SchemaNode) => SchemaNode | undefined,
): Project {
  const unsound = project.schemas.wholeSchemas().filter((root) => !isSound(root));
  if (unsound.length === 0 || !unsound.every((root) => canCompare(earlierOf(root), root))) return project;
  const { config, disk, store, loaded } = project;
  return new Project(
    { ...config, severity: { ...config.severity, "ref-unresolved": "warning" } },
    disk,
    store,
    loaded,
  );
}
