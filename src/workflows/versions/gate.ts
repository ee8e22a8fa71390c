import { appendTo } from "../../basics/collections.js";
import { preview } from "../../data/print.js";
import type { SchemaDiff } from "../../diff/types.js";
import { worst } from "../../diff/verdict.js";
import { type Fault, type Finding, findingAbout } from "../../findings/finding.js";
import type { Project } from "../../project/project.js";
import { findingAt, isSound } from "../../schema/check.js";
import { isCrdSchema } from "../../schema/crd/definitions.js";
import { targetOf } from "../../schema/target.js";
import type { SchemaNode } from "../../schema/types.js";
import { versionOf, versionPlaceOf } from "../../schema/version.js";
import { versionRuleOf, versionWrittenAt } from "../../schema/versions/configured.js";
import { isPreRelease } from "../../schema/versions/text.js";
import { checkFrozen } from "../inspect/check-schemas.js";
import { type BaseComparison, compareWithBase } from "./base-comparison.js";
import { firstChangeOf } from "./compare.js";
import { crdFindings, removedCrdFindings } from "./crd-gate.js";
import { canCompare, isEditedWithOldErrors } from "./dead-references.js";
import {
  changesUnderVersion,
  descriptionDiff,
  earlierDescription,
  earlierVersionHolder,
  isFirstEntry,
  versionedNameOf,
} from "./descriptions.js";
import { demandedLevel, isLower, raised, rises } from "./numbering.js";

const LONGEST_WITNESS = 2000;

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
  const compared = files ?? comparison.filesToCompare();
  return [
    ...checkFrozen(project, compared),
    ...versionFindings(comparison, compared),
    ...project.schemas.wholeSchemas(compared).flatMap((root) => crdFindings(root, comparison)),
    ...removed
      .filter((root) => !isCrdSchema(root) && isWorthNaming(root, comparison))
      .flatMap((root) => emptiedDescription(root, comparison) ?? deletedSchema(root, comparison)),
    ...(files === undefined ? removedCrdFindings(comparison) : []),
  ];
}

/** An entry that a description has lost counts among its changes. A description that is gone is named once. */
function isWorthNaming(removed: SchemaNode, { later }: BaseComparison): boolean {
  if (!removed.document.api) return true;
  const today = later.schemas.registry.load(removed.document.file);
  return isFirstEntry(removed) && !(today?.api && today.entries.length > 0);
}

/** What the gate has to say about one schema. */
interface GateFault {
  readonly root: SchemaNode;
  readonly fault: Fault;
  /** Set if the version did not rise as far as this verdict demands. */
  readonly verdict?: SchemaDiff["verdict"];
}

/** A schema with new errors is skipped here, since they fail the run. Old ones may be in the baseline. */
export function versionFindings(comparison: BaseComparison, files: readonly string[]): Finding[] {
  const faults = comparison.later.schemas
    .wholeSchemas(files)
    .filter((root) => !isCrdSchema(root))
    .filter((root) =>
      root.document.api
        ? isFirstEntry(root)
        : isSound(root) ||
          canCompare(comparison.earlierNodeOf(root), root) ||
          isEditedWithOldErrors(root, comparison),
    )
    .flatMap((root): GateFault[] => {
      const found = [versionFault(root, comparison), { fault: deadReferenceFault(root, comparison) }];
      return found.flatMap(({ fault, ...rest }) => (fault ? { root, fault, ...rest } : []));
    });
  return oncePerSpecification(faults).map(({ root, fault }) =>
    versionPlaceOf(root) === root
      ? findingAbout(root.document.file, fault)
      : findingAt(versionPlaceOf(root), fault),
  );
}

/** Schemas that share a version need one bump, so only the one with the worst change is reported. */
function oncePerSpecification(faults: readonly GateFault[]): GateFault[] {
  const groups = new Map<unknown, GateFault[]>();
  for (const each of faults) {
    const { root, verdict } = each;
    const rule = versionRuleOf(root.document);
    const isShared = verdict !== undefined && rule?.isShared && rule.place.kind !== "path";
    appendTo(groups, isShared ? rule : each, each);
  }
  return [...groups.values()].map((group) => {
    const verdict = worst(group.map((each) => each.verdict ?? "none"));
    return (group.find((each) => each.verdict === verdict) ?? group[0]) as GateFault;
  });
}

function versionFault(root: SchemaNode, comparison: BaseComparison): Partial<Omit<GateFault, "root">> {
  const { label } = comparison.revision;
  const name = versionedNameOf(root);
  const earlier = earlierVersionHolder(root, comparison);
  const [from, to] = [earlier && versionOf(earlier), versionOf(root)];
  if (earlier === undefined && comparison.isNew(root))
    return {
      fault: unchecked(`${name} is new since ${label}.`, "Nothing to do: any version suits a new schema."),
    };
  if (from !== undefined && (to === undefined || isLower(to, from)))
    return { fault: loweredVersion(name, from, to, label) };
  const diff = changesUnderVersion(root, comparison);
  if (diff === undefined) return to === undefined ? {} : { fault: notJudged(root, comparison) };
  if (diff.verdict === "none") return {};
  if (to === undefined)
    return demandedLevel(diff.verdict, from) === "major" ? { fault: breakingChange(name, label, diff) } : {};
  if (from === undefined) return {};
  if (from === to && isPreRelease(to)) {
    const message = `${name} has ${NAME_OF_CHANGE[diff.verdict]} since ${label}. ${firstChangeOf(diff)}`;
    return {
      fault: unchecked(message, `Nothing to do: ${to} is a pre-release, which may change.`),
      verdict: diff.verdict,
    };
  }
  // A family's new member is compared with the one before it.
  const since = comparison.earlierFileOf(root.document.file) === undefined ? from : label;
  const fault = tooSmallRise({ name, from, to, label, since }, diff);
  return fault ? { fault, verdict: diff.verdict } : {};
}

function notJudged(root: SchemaNode, comparison: BaseComparison): Fault {
  const name = versionedNameOf(root);
  // A description is compared entry by entry, unless it is malformed today.
  const trouble = earlierDescription(root.document, comparison)
    ? "is malformed"
    : `had errors at ${comparison.revision.label}`;
  const hint = `Choose the level yourself, as in \`schemark bump ${name} minor\`.`;
  return { ...unchecked(`${name} ${trouble}, so its changes cannot be judged.`, hint), severity: "warning" };
}

function breakingChange(name: string, label: string, diff: SchemaDiff): Fault {
  const shown = diff.changes.find((change) => change.witness !== undefined);
  const changes = shown ? [shown, ...diff.changes.filter((change) => change !== shown)] : diff.changes;
  const witness =
    shown?.witness === undefined
      ? ""
      : ` Only the ${shown.direction === "forward" ? "old" : "new"} schema refuses ${preview(shown.witness, LONGEST_WITNESS)}`;
  return {
    code: "breaking-change",
    message: `${name} has ${NAME_OF_CHANGE[diff.verdict]} since ${label}, and no version to show it. ${firstChangeOf({ ...diff, changes })}${witness}`,
    hint: 'Undo it, or tell those who depend on the schema. To have its version checked, give it an `x-version`, or say under "versions" in the config where it is.',
  };
}

function tooSmallRise(
  { name, from, to, label, since }: Record<"name" | "from" | "to" | "label" | "since", string>,
  diff: SchemaDiff,
): Fault | undefined {
  const level = demandedLevel(diff.verdict, from);
  if (rises(from, to, level)) return undefined;
  const wanted = raised(from, level);
  const state = from === to ? `is still ${to}` : `only went from ${from} to ${to}`;
  return {
    code: "version-not-bumped",
    severity: level === "patch" ? "warning" : "error",
    message: `${name} ${state}, but has ${NAME_OF_CHANGE[diff.verdict]} since ${since}, which needs ${wanted ?? "a new version"}. ${firstChangeOf(diff)}`,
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

/** Undefined unless the description is still there, and has lost its last entry. */
function emptiedDescription(removed: SchemaNode, comparison: BaseComparison): Finding[] | undefined {
  const today = comparison.later.schemas.registry.load(removed.document.file);
  const place = today?.api && today.root.child("info", "version");
  const [from, to] = [versionOf(removed), place && versionWrittenAt(place)];
  const diff = place && descriptionDiff(removed.document, place.document, comparison);
  if (!diff || from === undefined || to === undefined || isPreRelease(to)) return undefined;
  const { label } = comparison.revision;
  const fault = tooSmallRise({ name: versionedNameOf(removed), from, to, label, since: label }, diff);
  return fault ? [findingAt(place, { ...fault, hint: "Restore its schemas, or raise its version." })] : [];
}

function deletedSchema(root: SchemaNode, { revision }: BaseComparison): Finding {
  const version = versionOf(root);
  const own = versionedNameOf(root);
  const name = version === undefined || own.endsWith(`@${version}`) ? own : `${own} ${version}`;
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
  if (!canCompare(comparison.earlierNodeOf(root), root)) return undefined;
  const message = `${targetOf(root)} has a reference that leads nowhere, as it had at ${comparison.revision.label}. Its target is assumed to be unchanged.`;
  return {
    ...unchecked(message, "Correct the reference, so that the whole schema is compared."),
    severity: "warning",
  };
}

function unchecked(message: string, hint: string): Fault {
  return { code: "version-unchecked", message, hint };
}
