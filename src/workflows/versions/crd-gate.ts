import { type Fault, type Finding, findingAbout, isError, toFinding } from "../../findings/finding.js";
import { findingAt, isSound } from "../../schema/check.js";
import { type CrdVersion, crdVersionsAt, crdVersionsIn } from "../../schema/crd/definitions.js";
import { crdFaultsIn } from "../../schema/crd/faults.js";
import { sameVersionIn } from "../../schema/crd/resources.js";
import type { SchemaNode } from "../../schema/types.js";
import type { BaseComparison } from "./base-comparison.js";
import { firstChangeOf } from "./compare.js";
import { isEditedWithOldErrors } from "./dead-references.js";

const ALPHA = /^v\d+alpha\d*$/;

/**
 * The gate for a CRD. Its versions are not raised: once served, each must go on accepting the resources that clusters
 * have stored. By Kubernetes' convention, only an alpha may break them.
 */
export function crdFindings(root: SchemaNode, comparison: BaseComparison): Finding[] {
  return crdVersionsAt(root).flatMap((version) => {
    const before = sameVersionIn(comparison.earlier.schemas.registry, version);
    if (!before?.isServed) return [];
    const fault = version.isServed
      ? faultOfEdit(root, version, comparison)
      : faultOfRetiring(before, comparison);
    return fault ? findingAt(version.nameNode, fault) : [];
  });
}

/** For each version that was served, and is in no file any more. */
export function removedCrdFindings(comparison: BaseComparison): Finding[] {
  const { earlier, later } = comparison;
  const { registry } = later.schemas;
  // What a malformed file serves is not known, and the schema check reports that file.
  const isMalformed = (file: string): boolean => {
    const document = registry.load(file);
    const hasError =
      document !== undefined && crdFaultsIn(document).some(({ fault }) => isError(toFinding(fault)));
    return hasError || registry.loadFindings(file).length > 0;
  };
  const files = earlier.schemas.files.filter((file) => !registry.declares(file) || !isMalformed(file));
  return files
    .flatMap((file) => earlier.schemas.registry.load(file) ?? [])
    .flatMap(crdVersionsIn)
    .filter((version) => version.isServed && !sameVersionIn(registry, version))
    .map((version) => findingAbout(version.nameNode.document.file, faultOfRetiring(version, comparison)));
}

function faultOfEdit(root: SchemaNode, version: CrdVersion, comparison: BaseComparison): Fault | undefined {
  if (!isSound(root) && !isEditedWithOldErrors(root, comparison)) return undefined;
  const [name, { label }] = [nameOf(version), comparison.revision];
  const diff = comparison.diffOf(root);
  if (diff === undefined) {
    const message = `${name} had errors at ${label}, so its changes cannot be judged.`;
    return { code: "version-unchecked", severity: "warning", message, hint: "Review its changes yourself." };
  }
  if (diff.verdict !== "breaking" && diff.verdict !== "unknown") return undefined;
  const change = diff.verdict === "breaking" ? "a breaking change" : "a change that may be breaking";
  return breach(
    version,
    `${name} is served, but has ${change} since ${label}. ${firstChangeOf(diff)}`,
    `Undo it, or make it in a new version of the CRD. \`schemark diff ${name} --base ${label}\` shows each change.`,
  );
}

function faultOfRetiring(before: CrdVersion, { revision }: BaseComparison): Fault {
  const message = `${nameOf(before)} was served at ${revision.label}, and is not any more.`;
  const hint = "Check that no cluster still stores it.";
  if (before.isDeprecated) return { code: "version-unchecked", severity: "warning", message, hint };
  return breach(
    before,
    message,
    "Serve it again. To retire a version, first release it with `deprecated: true`.",
  );
}

function breach({ name }: CrdVersion, message: string, hint: string): Fault {
  return ALPHA.test(name)
    ? { code: "version-unchecked", message, hint: `Nothing to do: ${name} is an alpha, which may change.` }
    : { code: "version-not-bumped", message, hint };
}

function nameOf({ kind, name }: CrdVersion): string {
  return `${kind}@${name}`;
}
