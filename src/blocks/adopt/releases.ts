import { appendTo, memoised } from "../../basics/collections.js";
import type { Json } from "../../data/json.js";
import { valueAt } from "../../data/pointer.js";
import type { SchemaDocument, SchemaNode } from "../../schema/types.js";
import { versionOf } from "../../schema/version.js";
import { constantIn, dataPointerOf, versionConstantsOf } from "../../schema/versions/constants.js";
import { familyOf, newestFirst } from "./hints.js";

const NAMED_AS_CURRENT = /(?:^|[/._-])(?:latest|current)[/._-]/i;

const constantsOf = memoised((root: SchemaNode) =>
  versionConstantsOf(root, [versionOf(root) ?? ""]).flatMap(({ node, value }) => {
    const pointer = dataPointerOf(root, constantIn(node) as SchemaNode);
    return pointer === undefined ? [] : { pointer, value };
  }),
);

/** Which schema files are older versions of others, judged by their paths. */
export class Releases {
  readonly #ages = new Map<SchemaDocument, number>();
  readonly #frozen = new Set<SchemaDocument>();

  constructor(documents: readonly SchemaDocument[]) {
    const families = new Map<string, SchemaDocument[]>();
    for (const document of new Set(documents)) appendTo(families, familyOf(document.root), document);
    for (const members of families.values()) {
      members.sort((left, right) => newestFirst(left.root, right.root));
      const current = members.find(({ file }) => NAMED_AS_CURRENT.test(file));
      for (const [age, member] of members.entries()) {
        this.#ages.set(member, age);
        if (current !== undefined && newestFirst(current.root, member.root) < 0) this.#frozen.add(member);
      }
    }
  }

  /** How many newer versions a file has. */
  ageOf(document: SchemaDocument): number {
    return this.#ages.get(document) ?? 0;
  }

  /**
   * Whether a file is a family's frozen member, or a numbered copy beside a `latest`. It never changes, so a block
   * held to it could not drift.
   */
  isFrozen(document: SchemaDocument): boolean {
    const { families } = document.registry;
    return families.memberAt(document.file) ? families.isFrozen(document.file) : this.#frozen.has(document);
  }

  /** Whether data gives a frozen member's version in the constant that the member keeps for it. */
  isNamedByConstant({ root }: SchemaDocument, values: readonly Json[]): boolean {
    return constantsOf(root).some(({ pointer, value }) =>
      values.some((data) => valueAt(data, pointer) === value),
    );
  }
}
