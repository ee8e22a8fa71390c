import path from "node:path";
import { appendTo } from "../basics/collections.js";
import type { TemplateSet } from "../contract/types.js";
import { type Finding, findingAbout } from "../findings/finding.js";
import { Source } from "../findings/source.js";
import { listOf } from "../findings/wording.js";
import type { SchemaEntry } from "../schema/types.js";
import { literalGlob } from "./globs.js";
import type { FileStore } from "./store.js";

const CONTRACT_ENDING = ".md.hbs";

/** What the file names of a schema's templates start with: `order`, or `api.Kiln` in a file of several schemas. */
export function templateNameOf({ node, key }: SchemaEntry): string {
  const name = node.document.registry.families.nameOf(node.document.file);
  return key === "" ? name : `${name}.${key}`;
}

/** The Handlebars files in a folder. They are found by name, whichever subfolder they are in. */
export class TemplateFolder {
  /** About files that could not be read, and about two files that could both be the template of one schema. */
  readonly findings: Finding[] = [];
  readonly #asked = new Set<string>();
  #byName: Map<string, string[]> | undefined;

  constructor(
    private readonly store: FileStore,
    private readonly folder: string,
    private readonly depth: "deep" | "flat" = "deep",
  ) {}

  /** The file at a path from the folder. Nothing outside the folder is a template. */
  read(name: string): Source | undefined {
    const normal = path.posix.normalize(name.replaceAll("\\", "/"));
    if (normal.startsWith("../") || normal.startsWith("/")) return undefined;
    return this.#read(path.posix.join(this.folder, normal));
  }

  /** The path from the folder of each file in it. */
  names(): string[] {
    return [...this.#index().values()].flat().map((file) => path.posix.relative(this.folder, file));
  }

  /** The files that nothing has asked for so far, each with its path from the folder. */
  unread(): { name: string; file: string }[] {
    return this.names()
      .map((name) => ({ name, file: path.posix.join(this.folder, name) }))
      .filter(({ file }) => !this.#asked.has(keyOf(file)));
  }

  /** Whether any template's file name starts with this name: `order.md.hbs` and `order.paid.md.hbs` cover `order`. */
  covers(templateName: string): boolean {
    const prefix = `${keyOf(templateName)}.`;
    return [...this.#index().keys()].some(
      (name) => name.startsWith(prefix) && name.endsWith(CONTRACT_ENDING),
    );
  }

  /**
   * The templates of one schema. Where several files have the right name, the one in a folder named like the schema's
   * is taken: `templates/v2/order.md.hbs` for `schemas/v2/order.json`.
   * @param namesakes The other schema files with the same short name. A template that suits one of them better is not
   * taken.
   */
  setFor(name: string, schemaFile: string, namesakes: readonly string[]): TemplateSet {
    const main = this.#ownFile(name + CONTRACT_ENDING, schemaFile, namesakes);
    return {
      ...(main && { main }),
      variant: (variant) => this.#ownFile(`${name}.${variant}${CONTRACT_ENDING}`, schemaFile, namesakes),
      partial: (partial) => this.#partial(partial),
    };
  }

  #ownFile(name: string, schemaFile: string, namesakes: readonly string[]): Source | undefined {
    const candidates = (this.#index().get(keyOf(name)) ?? []).filter((file) =>
      namesakes.every((other) => sharedFolders(file, other) <= sharedFolders(file, schemaFile)),
    );
    const closest = Math.max(...candidates.map((file) => sharedFolders(file, schemaFile)));
    const [first, ...rivals] = candidates.filter((file) => sharedFolders(file, schemaFile) === closest);
    if (first !== undefined && rivals.length > 0) {
      const message = `${listOf([first, ...rivals], "and")} could each be the template of ${schemaFile}.`;
      this.findings.push(
        findingAbout(first, { code: "template-invalid", message, hint: "Rename or remove all but one." }),
      );
    }
    return first === undefined ? undefined : this.#read(first);
  }

  #partial(name: string): Source | undefined {
    const spellings = [`${name}.hbs`, name + CONTRACT_ENDING, name];
    const byPath = spellings.map((spelling) => this.read(spelling)).find(Boolean);
    const byName = spellings.flatMap((spelling) => this.#index().get(keyOf(spelling)) ?? []);
    return byPath ?? (byName.length === 1 ? this.#read(byName[0] as string) : undefined);
  }

  #read(file: string): Source | undefined {
    this.#asked.add(keyOf(file));
    const content = this.store.read(file);
    if (content === undefined || content instanceof Source) return content;
    if (keyOf(file).endsWith(".hbs")) this.findings.push(findingAbout(file, content));
    return undefined;
  }

  #index(): Map<string, string[]> {
    if (this.#byName === undefined) {
      const glob = path.posix.join(literalGlob(this.folder), this.depth === "deep" ? "**/*.hbs" : "*.hbs");
      const byName = new Map<string, string[]>();
      for (const file of this.store.list([glob])) appendTo(byName, keyOf(path.posix.basename(file)), file);
      this.#byName = byName;
    }
    return this.#byName;
  }
}

/** A name for comparing, since file systems differ in how they store letter case and accents. */
function keyOf(name: string): string {
  return name.normalize().toLowerCase();
}

/** How many of two files' innermost folders have the same names: `templates/v2/` goes with `schemas/v2/`. */
function sharedFolders(left: string, right: string): number {
  const leftFolders = left.split("/").slice(0, -1).reverse();
  const rightFolders = right.split("/").slice(0, -1).reverse();
  const firstDifference = leftFolders.findIndex((folder, index) => folder !== rightFolders[index]);
  return firstDifference === -1 ? leftFolders.length : firstDifference;
}
