import { MARKDOWN_LANGUAGES } from "../../../blocks/generated-block.js";
import { blocksOf } from "../../../blocks/marked.js";
import { picksDocument, valueOfOption } from "../../../blocks/marker-options.js";
import { checkBound } from "../../../blocks/unmarked/bound.js";
import { codeLanguageOf, readFence } from "../../../data/fence.js";
import { dataLanguageOf } from "../../../data/read.js";
import type { Edit } from "../../../findings/edit.js";
import type { Source } from "../../../findings/source.js";
import type { Fence, MarkedBlock, Marker } from "../../../markdown/types.js";
import type { Project } from "../../../project/project.js";
import { targetOf } from "../../../schema/target.js";
import type { SchemaNode } from "../../../schema/types.js";
import { namePattern } from "../../../schema/version.js";
import { Bindings } from "../../inspect/bindings.js";
import { ProjectCatalog } from "../../inspect/catalog.js";
import type { DataRenamer, WrittenData } from "./in-data.js";
import { editIn } from "./replace.js";

/** Renames the schema in markers, and in the blocks that `generate` does not rewrite. */
export class DocRenamer {
  readonly #catalog: ProjectCatalog;
  readonly #bindings: Bindings;

  constructor(
    private readonly project: Project,
    private readonly data: DataRenamer,
  ) {
    this.#catalog = new ProjectCatalog(project);
    this.#bindings = new Bindings(project.config, this.#catalog);
  }

  /** The edits to each doc. */
  edits(): Map<string, Edit[]> {
    const edits = new Map<string, Edit[]>();
    for (const doc of this.project.docs.filter(({ text }) => this.data.mayName(text))) {
      const { file = "" } = doc;
      const { marked, unmarked } = blocksOf(doc);
      edits.set(file, [
        ...marked.flatMap((block) => this.#inMarked(doc, block)),
        ...unmarked.flatMap((fence) => this.#inUnmarked(fence, file)),
      ]);
    }
    return edits;
  }

  #inMarked(doc: Source, { marker, fence }: MarkedBlock): Edit[] {
    const { kind, target } = marker;
    if (target === undefined) return [];
    const { renaming } = this.data;
    const renamed = renaming.members.length > 0 ? undefined : renaming.forReference(target.text);
    const inMarker = renamed && editIn(doc.text, target.span, target.text, renamed);
    const isHandWritten = kind.text === "check" && fence !== undefined && this.data.mayName(fence.body.text);
    const inBlock = isHandWritten
      ? this.#inChecked(fence, target.text, valueOfOption(marker, "within")?.text, marker)
      : [];
    return inMarker ? [inMarker, ...inBlock] : inBlock;
  }

  #inUnmarked(fence: Fence, docFile: string): Edit[] {
    if (!this.data.mayName(fence.body.text)) return [];
    if (MARKDOWN_LANGUAGES.includes(fence.language)) {
      const opens = (schema: SchemaNode): boolean =>
        this.#catalog.codecOf(schema)?.opens(fence.body.text) ?? false;
      const copied = this.#catalog.templated.find(opens);
      return copied === undefined ? [] : this.#inChecked(fence, targetOf(copied));
    }
    const language = dataLanguageOf(fence.language) ?? (codeLanguageOf(fence.language) && "code");
    if (language === undefined) return [];
    const { binding } = checkBound(fence, language, this.#bindings.covering(docFile), docFile) ?? {};
    if (binding !== undefined) return this.#inChecked(fence, binding.schema, binding.within);
    return language === "code" ? [] : inDoc(fence, this.data.inSelfNamed(dataIn(fence)));
  }

  #inChecked(fence: Fence, target: string, within?: string, marker?: Marker): Edit[] {
    if (!MARKDOWN_LANGUAGES.includes(fence.language))
      return inDoc(fence, this.data.inBound(dataIn(fence, marker), target, within));
    const { renaming, relatives } = this.data;
    const node = this.data.follower(target);
    if (node === undefined || !relatives.follows(node.document) || !relatives.isDistinctive) return [];
    const { identities } = renaming;
    const edits = Array.from(
      fence.body.text.matchAll(namePattern(identities.keys())),
      ({ 0: found, index }) => ({
        span: { start: index, end: index + found.length },
        text: identities.get(found) as string,
      }),
    );
    return inDoc(fence, edits);
  }
}

/** The documents of a fence, without those that its marker leaves to other schemas. */
function dataIn({ body: { text }, language }: Fence, marker?: Marker): WrittenData {
  const { documents } = readFence(text, language);
  return { text, documents: documents.filter((_, index) => !marker || picksDocument(marker, index)) };
}

function inDoc({ body }: Fence, edits: readonly Edit[]): Edit[] {
  return edits.map(({ span, text }) => ({ span: body.spanInDoc(span), text }));
}
