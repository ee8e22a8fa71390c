import type { SchemaDiff } from "../../diff/types.js";
import { type Fault, type Finding, findingAbout } from "../../findings/finding.js";
import { counted } from "../../findings/wording.js";
import type { Project } from "../../project/project.js";
import { findingAt, isSound } from "../../schema/check.js";
import { targetOf } from "../../schema/target.js";
import type { SchemaNode } from "../../schema/types.js";
import { versionOf, versionPlaceOf } from "../../schema/version.js";
import { type BaseComparison, compareWithBase } from "./base-comparison.js";
import { canCompare } from "./dead-references.js";
import { demandedLevel, isLower, raised, rises } from "./numbering.js";

const NAME_OF_CHANGE = {
  none: "no change",
  annotation: "a change to its annotations",
  compatible: "a compatible change",
  unknown: "a change that may be breaking",
  breaking: "a breaking change",
} as const;

/**
 * The gate: checks that each schema's version has risen as far as its changes since a ref demand. `files` narrows it.
 */
export function checkVersions(project: Project, ref: string, files?: readonly string[]): Finding[] {
  const comparison = compareWithBase(project, ref);
  const removed = files === undefined ? comparison.removed() : [];
  return [
    ...versionFindings(comparison, files ?? project.schemas.files),
    ...removed.map((root) => deletedSchema(root, comparison)),
  ];
}

/** A schema with errors is skipped here. The schema check reports those errors, and they fail the run. */
export function versionFindings(comparison: BaseComparison, files: readonly string[]): Finding[] {
  return comparison.later.schemas.wholeSchemas(files).flatMap((root) => {
    const isComparable = isSound(root) || canCompare(comparison.earlierNodeOf(root), root);
    const faults = isComparable ? [versionFault(root, comparison), deadReferenceFault(root, comparison)] : [];
    return faults
      .filter((fault) => fault !== undefined)
      .map((fault) =>
        versionOf(root) === undefined
          ? findingAbout(root.document.file, fault)
          : findingAt(versionPlaceOf(root), fault),
      );
  });
}

function versionFault(root: SchemaNode, comparison: BaseComparison): Fault | undefined {
  const { label } = comparison.revision;
  const [name, earlier] = [targetOf(root), comparison.earlierNodeOf(root)];
  const [from, to] = [earlier && versionOf(earlier), versionOf(root)];
  if (comparison.isNew(root))
    return unchecked(`${name} is new since ${label}.`, "Nothing to do: any version suits a new schema.");
  if (from !== undefined && (to === undefined || isLower(to, from)))
    return loweredVersion(name, from, to, label);
  const diff = comparison.diffOf(root);
  if (diff === undefined) {
    const message = `${name} had errors at ${label}, so its changes cannot be judged.`;
    const hint = `Choose the level yourself, as in \`schemark bump ${name} minor\`.`;
    return to === undefined ? undefined : { ...unchecked(message, hint), severity: "warning" };
  }
  if (from !== undefined && to !== undefined) return tooSmallRise({ name, from, to, label }, diff);
  if (to !== undefined || demandedLevel(diff.verdict, from) !== "major") return undefined;
  return unchecked(
    `${name} has ${NAME_OF_CHANGE[diff.verdict]} since ${label}, and no version to show it. ${firstChangeOf(diff)}`,
    "Give it an `x-version`, and `verify --base` will check that the version rises with each change.",
  );
}

function tooSmallRise(
  { name, from, to, label }: Record<"name" | "from" | "to" | "label", string>,
  diff: SchemaDiff,
): Fault | undefined {
  const level = demandedLevel(diff.verdict, from);
  if (rises(from, to, level)) return undefined;
  const wanted = raised(from, level);
  const state = from === to ? `is still ${to}` : `only went from ${from} to ${to}`;
  return {
    code: "version-not-bumped",
    severity: level === "patch" ? "warning" : "error",
    message: `${name} ${state}, but has ${NAME_OF_CHANGE[diff.verdict]} since ${label}, which needs ${wanted ?? "a new version"}. ${firstChangeOf(diff)}`,
    hint: `Run \`schemark bump ${name}${wanted ? "" : " VERSION"} --base ${label}\`. \`schemark diff ${name} --base ${label}\` shows each change.`,
  };
}

function loweredVersion(name: string, from: string, to: string | undefined, label: string): Fault {
  return {
    code: "version-not-bumped",
    message:
      to === undefined
        ? `${name} was ${from} at ${label}, and now has no version.`
        : `The version of ${name} went down, from ${from} at ${label} to ${to}.`,
    hint: `Restore the version. If ${label} has newer commits, merge or rebase first.`,
  };
}

function deletedSchema(root: SchemaNode, { revision }: BaseComparison): Finding {
  const version = versionOf(root);
  const name = version === undefined ? targetOf(root) : `${targetOf(root)} ${version}`;
  return findingAbout(root.document.file, {
    ...unchecked(
      `${name} has been deleted since ${revision.label}.`,
      "Restore it if anyone still depends on it. A deleted schema has no version that could warn them.",
    ),
    severity: version === undefined ? "note" : "warning",
  });
}

function deadReferenceFault(root: SchemaNode, comparison: BaseComparison): Fault | undefined {
  if (isSound(root) || comparison.isUntouched(root)) return undefined;
  const message = `${targetOf(root)} has a reference that leads nowhere, as it had at ${comparison.revision.label}. Its target is assumed to be unchanged.`;
  return {
    ...unchecked(message, "Correct the reference, so that the whole schema is compared."),
    severity: "warning",
  };
}

function unchecked(message: string, hint: string): Fault {
  return { code: "version-unchecked", message, hint };
}

function firstChangeOf({ changes }: SchemaDiff): string {
  const rest = changes.length > 1 ? ` (And ${counted(changes.length - 1, "other change")}.)` : "";
  return `${changes[0]?.message ?? ""}${rest}`;
}
