import path from "node:path";
import { appendTo } from "../../basics/collections.js";
import { memberOf } from "../../data/json.js";
import type { DiffOptions, SchemaDiff } from "../../diff/types.js";
import { Repository } from "../../project/git.js";
import { projectAt } from "../../project/git-store.js";
import { literalGlob } from "../../project/globs.js";
import type { Project } from "../../project/project.js";
import { withReferenced } from "../../project/schema-set.js";
import { sourceIn } from "../../project/store.js";
import { isSound } from "../../schema/check.js";
import { counterpartIn } from "../../schema/entries.js";
import { identityOf } from "../../schema/identity.js";
import { writtenAddressOf } from "../../schema/load/resources.js";
import { shortName } from "../../schema/target.js";
import type { SchemaNode } from "../../schema/types.js";
import { versionOf, withVersion } from "../../schema/version.js";
import { compareSchemas, hasTemplates } from "./compare.js";

export interface Revision {
  readonly commit: string;
  /** What messages call it: a ref that leads to it. */
  readonly label: string;
}

const SHORT_ID_LENGTH = 7;

/** What tells a schema under another file name, the surest first. */
const MARKS: readonly ((root: SchemaNode) => unknown)[] = [
  (root) => withVersion(writtenAddressOf(root) ?? "", [versionOf(root) ?? "#"], "#"),
  (root) => identityOf(root)?.name,
  (root) => shortName(root.document.file),
  (root) => memberOf(root.value, "title"),
];

export function unnamedRevision(commit: string): Revision {
  return { commit, label: commit.slice(0, SHORT_ID_LENGTH) };
}

/** @throws CannotRunError if there is no git, no repository or no such ref. */
export function baselineAt(project: Project, ref: string): Baseline {
  const repository = new Repository(project.config.root);
  return new Baseline(repository, { commit: repository.commitAt(ref), label: ref }, project);
}

/** A project beside what it was at a commit. */
export class Baseline {
  readonly earlier: Project;
  #renames: Map<string, string> | undefined;
  #hasSameTemplates: boolean | undefined;

  /** @param laterCommit The commit that `later` was read from, if not from the disk. */
  constructor(
    readonly repository: Repository,
    readonly revision: Revision,
    readonly later: Project,
    private readonly laterCommit?: string,
  ) {
    this.earlier = projectAt(repository, revision.commit, later.config);
  }

  /** The same commit beside another state of the project, which has the same files. */
  beside(later: Project): Baseline {
    const baseline = new Baseline(this.repository, this.revision, later);
    baseline.#renames = this.#renames;
    return baseline;
  }

  /** Takes note of a rename that the commits in between have shown. */
  noteRename(from: string, to: string): void {
    if (from !== to) this.#renamed().set(to, from);
  }

  /** What a schema's file was called; undefined if it is new. */
  earlierFileOf(file: string): string | undefined {
    return holds(this.earlier, file) ? file : this.#renamed().get(file);
  }

  /** Undefined if the schema is new, or did not parse then. */
  earlierNodeOf(node: SchemaNode): SchemaNode | undefined {
    const file = this.earlierFileOf(node.document.file);
    return file === undefined ? undefined : counterpartIn(this.earlier.schemas.registry.load(file), node);
  }

  /** Whether a schema did not exist yet, as opposed to being unreadable. */
  lacks(node: SchemaNode): boolean {
    const file = this.earlierFileOf(node.document.file);
    if (file === undefined) return true;
    return this.earlier.schemas.registry.load(file) !== undefined && this.earlierNodeOf(node) === undefined;
  }

  /** The schemas that have since been deleted. */
  removed(): SchemaNode[] {
    const renamed = new Set(this.#renamed().values());
    const withTheirFiles = onlyIn(this.earlier, this.later).filter(
      (root) => !renamed.has(root.document.file),
    );
    const fromKeptFiles = this.later.schemas.registry.declared().flatMap((document) => {
      const file = this.earlierFileOf(document.file);
      const before = file === undefined ? [] : this.earlier.schemas.wholeSchemas([file]);
      return before.filter((root) => counterpartIn(document, root) === undefined);
    });
    return [...withTheirFiles, ...fromKeptFiles];
  }

  /** How a sound schema has changed. Undefined if it has no earlier version that is free of errors. */
  diffOf(node: SchemaNode, options?: DiffOptions): SchemaDiff | undefined {
    const earlier = this.earlierNodeOf(node);
    if (earlier === undefined) return undefined;
    const before = { node: earlier, set: this.earlier.schemas };
    const after = { node, set: this.later.schemas };
    const isUntouched =
      this.#hasSameFiles(earlier, node) && (![before, after].some(hasTemplates) || this.#sameTemplates());
    if (isUntouched) return { verdict: "none", changes: [] };
    return isSound(earlier) ? compareSchemas(before, after, options) : undefined;
  }

  #hasSameFiles(...nodes: SchemaNode[]): boolean {
    const [before = [], after = []] = nodes.map(({ document }) =>
      withReferenced(document.registry, [document.file]),
    );
    return this.#areSame(before, after);
  }

  #sameTemplates(): boolean {
    this.#hasSameTemplates ??= this.#areSame(templateFilesOf(this.earlier), templateFilesOf(this.later));
    return this.#hasSameTemplates;
  }

  /** Line ends aside, since git may convert them on checkout. */
  #areSame(before: readonly string[], after: readonly string[]): boolean {
    const textIn = ({ store }: Project, file: string): string | undefined =>
      sourceIn(store, file)?.text.replaceAll("\r\n", "\n");
    return (
      before.length === after.length &&
      before.every(
        (file, index) => file === after[index] && textIn(this.earlier, file) === textIn(this.later, file),
      )
    );
  }

  #renamed(): Map<string, string> {
    if (this.#renames === undefined) {
      const gone = new Set(onlyIn(this.earlier, this.later));
      const added = new Set(gone.size === 0 ? [] : onlyIn(this.later, this.earlier));
      const renames = new Map<string, string>();
      for (const markOf of MARKS) pairUp(gone, added, markOf, renames);
      if (gone.size > 0 && added.size > 0) pairUp(gone, added, this.#pathBeforeRename(), renames);
      this.#renames = renames;
    }
    return this.#renames;
  }

  #pathBeforeRename(): (root: SchemaNode) => string {
    const renames = this.repository.renamesBetween(this.revision.commit, this.laterCommit);
    return ({ document }) => {
      const current = this.repository.pathOf(document.file);
      return renames.get(current) ?? current;
    };
  }
}

export function templateFilesOf({ store, config }: Project): string[] {
  return store.list([path.posix.join(literalGlob(config.templates), "**/*.hbs")]);
}

function holds({ schemas, store }: Project, file: string): boolean {
  return schemas.registry.declares(file) || sourceIn(store, file) !== undefined;
}

function onlyIn({ schemas }: Project, other: Project): SchemaNode[] {
  return schemas.wholeSchemas(schemas.files.filter((file) => !holds(other, file)));
}

/** Moves into `renames` each pair of one lost and one new schema that alone share a mark. */
function pairUp(
  gone: Set<SchemaNode>,
  added: Set<SchemaNode>,
  markOf: (root: SchemaNode) => unknown,
  renames: Map<string, string>,
): void {
  const byMark = new Map<string, SchemaNode[]>();
  for (const root of [...gone, ...added]) {
    const mark = markOf(root);
    if (typeof mark === "string" && mark !== "") appendTo(byMark, mark, root);
  }
  for (const [before, after, rival] of byMark.values()) {
    if (!before || !after || rival || !gone.has(before) || !added.has(after)) continue;
    renames.set(after.document.file, before.document.file);
    gone.delete(before);
    added.delete(after);
  }
}
