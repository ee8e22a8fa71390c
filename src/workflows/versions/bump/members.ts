import { CannotRunError } from "../../../findings/errors.js";
import type { Project } from "../../../project/project.js";
import { sourceIn } from "../../../project/store.js";
import { writtenAddressOf } from "../../../schema/load/resources.js";
import type { SchemaDocument } from "../../../schema/types.js";
import { versionPattern, withVersion } from "../../../schema/version.js";
import { type FamilyMember, pathAtVersion, releaseBefore } from "../../../schema/versions/families.js";
import { isLatest } from "../../../schema/versions/text.js";
import type { BaseComparison } from "../base-comparison.js";
import { versionFindings } from "../gate.js";
import type { Renaming } from "./renaming.js";

/** A file's next text. Undefined deletes the file. */
export type NextTexts = Map<string, string | undefined>;

/**
 * Moves each edited member of a family to its next version's path, and puts the released text back. The new files
 * come first, so an edit is on disk at every moment of a run.
 *
 * @param edited The schemas' texts with the new version in them, by their present paths.
 * @throws CannotRunError if another file stands at a new path.
 */
export function movedMembers(
  project: Project,
  { members, version }: Renaming,
  edited: ReadonlyMap<string, string>,
  comparison: BaseComparison | undefined,
): NextTexts {
  const [written, restored]: [NextTexts, NextTexts] = [new Map(), new Map()];
  for (const member of members) {
    const { file, label } = member;
    const text = edited.get(file) ?? (textOf(project, file) as string);
    const path = pathAtVersion(member, version);
    const isRelease = isLatest(label) && releaseBefore(member)?.label === version && !isNew(path, comparison);
    if (isLatest(label) || path === file) written.set(file, text);
    else if (comparison !== undefined) restored.set(file, releasedText(project, file, comparison));
    if (path !== file && !isRelease) {
      const copy = isLatest(label) ? asRelease(text, member, version, project) : text;
      checkIsFree(project, path, copy, file);
      written.set(path, copy);
    }
    const previous = releaseBefore(project.schemas.registry.families.memberAt(path) ?? member);
    if (comparison && previous && !isRelease && isLeftOver(previous, text, version, comparison))
      restored.set(previous.file, releasedText(project, previous.file, comparison));
  }
  return new Map([...written, ...restored]);
}

/** Where a raised schema's file is after the bump. */
export function fileAfter({ file, registry }: SchemaDocument, version: string): string {
  const member = registry.families.memberAt(file);
  return member === undefined || isLatest(member.label) ? file : pathAtVersion(member, version);
}

function textOf({ store }: Project, file: string): string | undefined {
  return sourceIn(store, file)?.text;
}

function isNew(file: string, comparison: BaseComparison | undefined): boolean {
  return comparison !== undefined && comparison.earlierFileOf(file) === undefined;
}

/** Undefined for a file that was never released. Git may have converted the line ends, so those of today are kept. */
function releasedText(project: Project, file: string, comparison: BaseComparison): string | undefined {
  const earlier = comparison.earlierFileOf(file);
  const text = earlier && textOf(comparison.earlier, earlier);
  return textOf(project, file)?.includes("\r\n") ? text?.replace(/\r?\n/g, "\r\n") : text;
}

/** If the last release has its version where the `$id` of `latest` has that word, so does the new one. */
function asRelease(text: string, member: FamilyMember, version: string, { schemas }: Project): string {
  const previous = releaseBefore(member);
  const [own, released] = [member, previous].map((each) => {
    const root = each && schemas.registry.load(each.file)?.root;
    return root && writtenAddressOf(root);
  });
  if (
    !previous ||
    !own ||
    !released ||
    withVersion(released, [previous.label], "#").replace(/v?#/, member.label) !== own
  )
    return text;
  return text.replaceAll(own, () => withVersion(released, [previous.label], version));
}

function checkIsFree(project: Project, path: string, text: string, source: string): void {
  if (project.store.read(path) === undefined || textOf(project, path) === text) return;
  throw new CannotRunError(
    `${path} exists already, and differs from ${source}.`,
    "Give another version or, if that file was never released, delete it.",
  );
}

/**
 * Whether the member before still holds the same edit as the new one. A killed run leaves it so, and so does an
 * author who edits a file and then copies it.
 */
function isLeftOver(
  previous: FamilyMember,
  text: string,
  version: string,
  comparison: BaseComparison,
): boolean {
  const versions = versionPattern([previous.label, version]);
  const [before, after] = [textOf(comparison.later, previous.file), text].map((each) =>
    each?.replace(versions, ""),
  );
  if (before !== after) return false;
  // An unreleased member is deleted, so the gate must find fault with it.
  return (
    !isNew(previous.file, comparison) ||
    versionFindings(comparison, [previous.file]).some(({ code }) => code === "version-not-bumped")
  );
}
