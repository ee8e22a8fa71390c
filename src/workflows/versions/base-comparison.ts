import path from "node:path";
import type { DiffOptions, SchemaDiff } from "../../diff/types.js";
import { GitRepository } from "../../project/git.js";
import { type EarlierLocation, locationAt, type PlacedProject } from "../../project/git-moves.js";
import { projectAt } from "../../project/git-store.js";
import { literalGlob } from "../../project/globs.js";
import type { Project } from "../../project/project.js";
import { type SchemaSet, withReferenced } from "../../project/schema-set.js";
import { sourceIn } from "../../project/store.js";
import { isSound } from "../../schema/check.js";
import { crdCounterpartIn } from "../../schema/crd/resources.js";
import { counterpartIn, schemasIn } from "../../schema/entries.js";
import type { SchemaDocument, SchemaNode } from "../../schema/types.js";
import { releaseBefore } from "../../schema/versions/families.js";
import { compareSchemas, hasTemplates } from "./compare.js";
import { canCompare } from "./dead-references.js";
import { renamesAmong } from "./renames.js";

export interface Revision {
  readonly commit: string;
  /** What messages call it: the ref that the user gave, or its short id. */
  readonly label: string;
}

const SHORT_ID_LENGTH = 7;

export function unnamedRevision(commit: string): Revision {
  return { commit, label: commit.slice(0, SHORT_ID_LENGTH) };
}

/** @throws CannotRunError if there is no git, no repository or no such ref. */
export function compareWithBase(project: Project, ref: string): BaseComparison {
  const repository = new GitRepository(project.config.root);
  const revision = { commit: repository.commitAt(ref), label: ref };
  return new BaseComparison(repository, revision, { project, folder: repository.folder });
}

/** A project (`later`) and the same project at a base commit (`earlier`), with which schema became which. */
export class BaseComparison {
  readonly earlier: Project;
  readonly later: Project;
  readonly earlierLocation: EarlierLocation;
  #renames: Map<string, string> | undefined;
  /** For comparing two members of a family that are both new. */
  #laterCopy: SchemaSet | undefined;
  #hasSameTemplates: boolean | undefined;

  /** @param knownMoves Later path → earlier path in the repository, as the commits in between have shown. */
  constructor(
    readonly repository: GitRepository,
    readonly revision: Revision,
    private readonly placed: PlacedProject,
    private readonly knownMoves: ReadonlyMap<string, string> = new Map(),
  ) {
    this.later = placed.project;
    this.earlierLocation = locationAt(repository, revision.commit, placed, knownMoves);
    this.earlier = projectAt(repository, revision.commit, this.later.config, this.earlierLocation);
  }

  /** Compares the same commit with an edited copy of the later project, in which no file was renamed. */
  withLater(project: Project): BaseComparison {
    const comparison = new BaseComparison(
      this.repository,
      this.revision,
      { ...this.placed, project },
      this.knownMoves,
    );
    comparison.#renames = this.#renames;
    return comparison;
  }

  /** What a schema's file was called; undefined if it is new. */
  earlierFileOf(file: string): string | undefined {
    return holds(this.earlier, file) ? file : this.#renamed().get(file);
  }

  /** Undefined if the schema is new, or did not parse then. For a family's new member, it is the one before. */
  earlierNodeOf(node: SchemaNode): SchemaNode | undefined {
    const file = this.earlierFileOf(node.document.file);
    const inFile =
      file === undefined ? undefined : counterpartIn(this.earlier.schemas.registry.load(file), node);
    // A CRD is the same one in whichever file it stands.
    const found = inFile ?? crdCounterpartIn(this.earlier.schemas.registry, node);
    if (file !== undefined || found !== undefined) return found;
    const { registry } = node.document;
    const member = registry.families.memberAt(node.document.file);
    const previous = member && releaseBefore(member)?.file;
    if (previous === undefined) return undefined;
    if (holds(this.earlier, previous))
      return counterpartIn(this.earlier.schemas.registry.load(previous), node);
    this.#laterCopy ??= this.later.schemas.copy();
    return counterpartIn(this.#laterCopy.registry.load(previous), node);
  }

  /** The schemas' files, and those frozen members of families that are new or may have changed. */
  filesToCompare(): string[] {
    const { files, frozenFiles } = this.later.schemas.registry;
    const isSame = (file: string): boolean =>
      this.#areSame([file], [file]) &&
      this.later.schemas.wholeSchemas([file]).every((root) => this.isUntouched(root));
    return [...files, ...frozenFiles.filter((file) => !isSame(file))];
  }

  /** Whether a schema did not exist yet, as opposed to being unreadable. */
  isNew(node: SchemaNode): boolean {
    const file = this.earlierFileOf(node.document.file);
    if (file === undefined) return this.earlierNodeOf(node) === undefined;
    return this.earlier.schemas.registry.load(file) !== undefined && this.earlierNodeOf(node) === undefined;
  }

  /** The schemas that have since been deleted. */
  removed(): SchemaNode[] {
    const renamed = new Set(this.#renamed().values());
    const deletedFiles = onlyIn(this.earlier, this.later).filter(({ file }) => !renamed.has(file));
    const fromKeptFiles = this.later.schemas.registry.declared().flatMap((document) => {
      const file = this.earlierFileOf(document.file);
      const before = file === undefined ? [] : this.earlier.schemas.wholeSchemas([file]);
      return before.filter((root) => counterpartIn(document, root) === undefined);
    });
    return [...deletedFiles.flatMap(schemasIn), ...fromKeptFiles].filter(
      (root) => crdCounterpartIn(this.later.schemas.registry, root) === undefined,
    );
  }

  /** How a schema has changed. Undefined if it has no earlier version, or if errors prevent a comparison. */
  diffOf(node: SchemaNode, options?: DiffOptions): SchemaDiff | undefined {
    const earlier = this.earlierNodeOf(node);
    return earlier && this.diffBetween(earlier, node, options);
  }

  /** `earlier` is in the earlier project, or is a family's member that is new too. */
  diffBetween(earlier: SchemaNode, node: SchemaNode, options?: DiffOptions): SchemaDiff | undefined {
    const isNewToo = earlier.document.registry === this.#laterCopy?.registry;
    const before = { node: earlier, set: (isNewToo && this.#laterCopy) || this.earlier.schemas };
    const after = { node, set: this.later.schemas };
    const hasSameTemplates = (): boolean => ![before, after].some(hasTemplates) || this.#sameTemplates();
    if (this.#hasSameFiles(earlier, node) && hasSameTemplates()) return { verdict: "none", changes: [] };
    return (isSound(earlier) && isSound(node)) || canCompare(earlier, node)
      ? compareSchemas(before, after, options)
      : undefined;
  }

  /** Whether a schema's file, and all files that it refers to, have the same text as before. */
  isUntouched(node: SchemaNode): boolean {
    const earlier = this.earlierNodeOf(node);
    return earlier !== undefined && this.#hasSameFiles(earlier, node);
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

  /** Line ends do not count, since git may convert them on checkout. */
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
    this.#renames ??= this.#findRenames();
    return this.#renames;
  }

  #findRenames(): Map<string, string> {
    const { folder, moved } = this.earlierLocation;
    const known = Array.from(
      this.knownMoves,
      ([to, from]) => [this.placed.folder.fileAt(to), folder.fileAt(from)] as const,
    );
    const deleted = onlyIn(this.earlier, this.later);
    const found = deleted.length === 0 ? [] : renamesAmong(deleted, onlyIn(this.later, this.earlier), moved);
    return new Map([...moved, ...found, ...known]);
  }
}

export function templateFilesOf({ store, config }: Project): string[] {
  return store.list([path.posix.join(literalGlob(config.templates), "**/*.hbs")]);
}

function holds({ schemas, store }: Project, file: string): boolean {
  return schemas.registry.declares(file) || sourceIn(store, file) !== undefined;
}

function onlyIn({ schemas }: Project, other: Project): SchemaDocument[] {
  return schemas.allFiles
    .filter((file) => !holds(other, file))
    .flatMap((file) => schemas.registry.load(file) ?? []);
}
