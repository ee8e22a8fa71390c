import { MARKDOWN_LANGUAGES } from "../../../blocks/generated-block.js";
import { blocksOf } from "../../../blocks/marked.js";
import { checkBound } from "../../../blocks/unmarked/bound.js";
import { readHandWritten } from "../../../data/hand-written.js";
import { dataLanguageOf } from "../../../data/read.js";
import { applyEdits, type Edit } from "../../../findings/edit.js";
import type { Source } from "../../../findings/source.js";
import type { Fence, MarkedBlock } from "../../../markdown/types.js";
import type { Project } from "../../../project/project.js";
import type { SchemaNode } from "../../../schema/types.js";
import { namePattern } from "../../../schema/version.js";
import { Bindings } from "../../inspect/bindings.js";
import { ProjectCatalog } from "../../inspect/catalog.js";
import type { Relatives } from "./relatives.js";
import type { Renaming } from "./renaming.js";
import { editIn, editsFor } from "./replace.js";

/** Renames the schema in markers, and in the blocks that `generate` does not rewrite. */
export class DocRenamer {
  readonly #catalog: ProjectCatalog;
  readonly #bindings: Bindings;
  /**
   * The segments of the old names that change, such as `1.2.0` of `order/1.2.0`. A doc without any is skipped. Whole
   * names would not do, since JSON may write `/` as `\/`.
   */
  readonly #clues: readonly string[];

  constructor(
    private readonly project: Project,
    private readonly renaming: Renaming,
    private readonly relatives: Relatives,
  ) {
    this.#catalog = new ProjectCatalog(project);
    this.#bindings = new Bindings(project.config, this.#catalog);
    this.#clues = [...renaming.identities, ...renaming.ids].flatMap(([from, to]) =>
      from.split("/").filter((segment, index) => segment !== to.split("/")[index]),
    );
  }

  /** The new text of each doc that changes. */
  texts(): Map<string, string> {
    const texts = new Map<string, string>();
    for (const doc of this.project.docs.filter(({ text }) => this.#mayName(text))) {
      const { file = "" } = doc;
      const { marked, unmarked } = blocksOf(doc);
      const edits = [
        ...marked.flatMap((block) => this.#inMarked(doc, block)),
        ...unmarked.flatMap((fence) => this.#inUnmarked(fence, file)),
      ];
      if (edits.length > 0) texts.set(file, applyEdits(doc.text, edits));
    }
    return texts;
  }

  #mayName(text: string): boolean {
    return this.#clues.some((clue) => text.includes(clue));
  }

  #inMarked(doc: Source, { marker: { kind, target }, fence }: MarkedBlock): Edit[] {
    if (target === undefined) return [];
    const renamed = this.renaming.forReference(target.text);
    const inMarker = renamed && editIn(doc.text, target.span, target.text, renamed);
    const isHandWritten = kind.text === "check" && fence !== undefined && this.#mayName(fence.body.text);
    const inBlock = isHandWritten ? this.#inChecked(fence, this.project.resolve(target.text).node) : [];
    return inMarker ? [inMarker, ...inBlock] : inBlock;
  }

  #inUnmarked(fence: Fence, docFile: string): Edit[] {
    if (!this.#mayName(fence.body.text)) return [];
    if (MARKDOWN_LANGUAGES.includes(fence.language)) {
      const opens = (schema: SchemaNode): boolean =>
        this.#catalog.codecOf(schema)?.opens(fence.body.text) ?? false;
      const copied = this.#catalog.templated.find(opens);
      return copied === undefined ? [] : this.#inChecked(fence, copied);
    }
    const language = dataLanguageOf(fence.language);
    if (language === undefined) return [];
    const bound = checkBound(fence, language, this.#bindings.covering(docFile), docFile);
    if (bound !== undefined) return this.#inChecked(fence, bound.binding.target());
    const { ownsIdentity, isDistinctive } = this.relatives;
    return this.#inData(fence, ownsIdentity, isDistinctive ? "anywhere" : "top");
  }

  /** `target` is unknown when the marker already has the new `$id`, or is wrong. */
  #inChecked(fence: Fence, target: SchemaNode | undefined): Edit[] {
    const withIdentity = this.relatives.follows((target ?? this.renaming.schema).document);
    if (!MARKDOWN_LANGUAGES.includes(fence.language)) return this.#inData(fence, withIdentity, "anywhere");
    const { identities } = this.renaming;
    if (!withIdentity || !this.relatives.isDistinctive) return [];
    return Array.from(fence.body.text.matchAll(namePattern(identities.keys())), ({ 0: found, index }) => ({
      span: fence.body.spanInDoc({ start: index, end: index + found.length }),
      text: identities.get(found) as string,
    }));
  }

  #inData({ body, language }: Fence, withIdentity: boolean, depth: "anywhere" | "top"): Edit[] {
    const { documents } = readHandWritten(body.text, dataLanguageOf(language) ?? "json");
    return documents
      .flatMap((document) => {
        const replacements = this.renaming
          .inData(document.value, "", withIdentity)
          .filter(({ pointer }) => depth === "anywhere" || pointer.lastIndexOf("/") === 0);
        return editsFor(body.text, document, replacements);
      })
      .map(({ span, text }) => ({ span: body.spanInDoc(span), text }));
  }
}
