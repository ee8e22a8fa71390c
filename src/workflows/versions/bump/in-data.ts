import { partsOf } from "../../../blocks/hand-written.js";
import { withModeline } from "../../../blocks/unmarked/modeline.js";
import type { DataDocument } from "../../../data/document.js";
import type { Edit } from "../../../findings/edit.js";
import type { Project } from "../../../project/project.js";
import { splitFragment } from "../../../schema/load/uri.js";
import type { SchemaNode } from "../../../schema/types.js";
import type { Relatives } from "./relatives.js";
import type { Renaming } from "./renaming.js";
import { editsFor } from "./replace.js";

/** Hand-written data, in a fence or a sample file, with the text that its spans point into. */
export interface WrittenData {
  readonly text: string;
  readonly documents: readonly DataDocument[];
}

/** Works out the edits that give hand-written data the new version. */
export class DataRenamer {
  /**
   * The segments of the old names that change, such as `1.2.0` of `order/1.2.0`. A text without any is skipped. Whole
   * names would not do, since JSON may write `/` as `\/`.
   */
  readonly #clues: readonly string[];

  constructor(
    private readonly project: Project,
    readonly renaming: Renaming,
    readonly relatives: Relatives,
  ) {
    const { identities, ids, constants, members, earlier } = renaming;
    this.#clues = [
      ...[...identities, ...ids].flatMap(([from, to]) =>
        from.split("/").filter((segment, index) => segment !== to.split("/")[index]),
      ),
      ...(constants.size + members.length > 0 ? earlier : []),
    ];
  }

  mayName(text: string): boolean {
    return this.#clues.some((clue) => text.includes(clue));
  }

  /** The schema of a target whose data takes the new version. Undefined if it keeps the old, as for `kiln@1.0.0`. */
  follower(target: string): SchemaNode | undefined {
    const { node } = this.project.resolve(target);
    const { schemas, documents, members, ids } = this.renaming;
    // A target is unknown when a killed run has given it the new `$id` already.
    const { address } = splitFragment(target);
    const renamed = (): SchemaNode | undefined => {
      const [old] = [...ids].find(([, id]) => id === address) ?? [];
      return old === undefined ? undefined : this.project.resolve(old + target.slice(address.length)).node;
    };
    if (members.length === 0) return node ?? renamed() ?? schemas[0];
    return node && documents.has(node.document) && this.renaming.inAddress(address) === address
      ? node
      : undefined;
  }

  /** For data that is checked against a target. */
  inBound({ text, documents }: WrittenData, target: string, within?: string): Edit[] {
    const node = this.follower(target);
    if (node === undefined) return [];
    const withIdentity = this.relatives.follows(node.document);
    return documents
      .map((each) => withModeline(each, text))
      .flatMap((document) =>
        editsFor(text, document, [
          ...this.renaming.inData(document.value, "", withIdentity),
          ...partsOf([document], within).flatMap((part) =>
            this.renaming.inConstantsOf([node], part.document.value, part.pointer),
          ),
        ]),
      );
  }

  /** For data that nothing ties to a schema but its own `$schema` or identity. A family's old member keeps its own. */
  inSelfNamed({ text, documents }: WrittenData, within?: string): Edit[] {
    if (this.renaming.members.length > 0) return [];
    const { ownsIdentity, isDistinctive } = this.relatives;
    return documents
      .map((each) => withModeline(each, text))
      .flatMap((document) => {
        const names = this.renaming
          .inData(document.value, "", ownsIdentity)
          .filter(({ pointer }) => isDistinctive || pointer.lastIndexOf("/") === 0);
        const constants = partsOf([document], within).flatMap(({ document: { value }, pointer }) =>
          this.renaming.inConstantsOf(this.renaming.schemasNamedBy(value), value, pointer),
        );
        return editsFor(text, document, [...names, ...constants]);
      });
  }
}
