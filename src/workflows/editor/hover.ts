import { partsOf } from "../../blocks/hand-written.js";
import { blocksOf } from "../../blocks/marked.js";
import { picksDocument, valueOfOption } from "../../blocks/marker-options.js";
import { withModeline } from "../../blocks/unmarked/modeline.js";
import type { DataDocument } from "../../data/document.js";
import { readFence } from "../../data/fence.js";
import { isContainer, type Json } from "../../data/json.js";
import { childPointer, keysOfPointer } from "../../data/pointer.js";
import type { Source, Span } from "../../findings/source.js";
import type { Fence, Marker } from "../../markdown/types.js";
import type { Project } from "../../project/project.js";
import type { SchemaNode } from "../../schema/types.js";
import { Bindings } from "../inspect/bindings.js";
import { ProjectCatalog } from "../inspect/catalog.js";
import { describeProperty } from "./describe-property.js";
import { touches } from "./marker-at.js";

export interface PropertyHover {
  /** The key, in the doc. */
  readonly span: Span;
  /** Markdown. */
  readonly text: string;
}

/** Which schema a document of a block is checked against, and where in each they meet. */
interface BlockSchema {
  readonly node: SchemaNode | undefined;
  /** The part of the block that the schema describes. */
  readonly within?: string | undefined;
  /** The part of the schema's data that the block shows. */
  readonly at?: string | undefined;
}

/** What the schema says of the key at the cursor, in a block that is checked. */
export function hoverAt(project: Project, doc: Source, offset: number): PropertyHover | undefined {
  const { marked, unmarked } = blocksOf(doc);
  const holdsCursor = (fence: Fence | undefined): boolean =>
    fence !== undefined && touches(fence.body.spanInDoc({ start: 0, end: fence.body.text.length }), offset);
  const blocks = marked.filter(({ fence }) => holdsCursor(fence));
  const fence = blocks[0]?.fence ?? unmarked.find(holdsCursor);
  if (fence === undefined) return undefined;

  return readFence(fence.body.text, fence.language)
    .documents.flatMap((document, index) => {
      const schemas =
        blocks.length === 0
          ? [unmarkedSchema(project, doc, fence, document)]
          : blocks
              .filter(({ marker }) => picksDocument(marker, index))
              .map(({ marker }) => markedSchema(project, marker));
      return schemas.map((schema) => hoverIn(document, schema, fence, offset));
    })
    .find((hover) => hover !== undefined);
}

function hoverIn(
  document: DataDocument,
  { node, within, at = "" }: BlockSchema,
  fence: Fence,
  offset: number,
): PropertyHover | undefined {
  if (node === undefined) return undefined;
  for (const { document: part } of partsOf([document], within)) {
    for (const pointer of keyPointersIn(part.value)) {
      const span = fence.body.spanInDoc(part.locate(pointer, "key"));
      if (!touches(span, offset)) continue;
      const text = describeProperty(node, keysOfPointer(at), part.value, pointer);
      return text === undefined ? undefined : { span, text };
    }
  }
  return undefined;
}

function markedSchema(project: Project, marker: Marker): BlockSchema {
  return {
    node: marker.target && project.resolve(marker.target.text).node,
    within: valueOfOption(marker, "within")?.text,
    at: valueOfOption(marker, "at")?.text,
  };
}

function unmarkedSchema(
  project: Project,
  { file = "" }: Source,
  fence: Fence,
  document: DataDocument,
): BlockSchema {
  const catalog = new ProjectCatalog(project);
  const binding = new Bindings(project.config, catalog)
    .covering(file)
    .find(({ info, within }) => (info?.test(fence.info) ?? true) && partsOf([document], within).length > 0);
  if (binding !== undefined) return { node: binding.target(), within: binding.within };
  return { node: catalog.names.match(withModeline(document, fence.body.text).value, file)?.names[0]?.root };
}

/** The pointer of every property, at any depth. The items of an array have no key. */
function* keyPointersIn(value: Json, pointer = ""): Generator<string> {
  if (!isContainer(value)) return;
  for (const [key, member] of Object.entries(value)) {
    if (!Array.isArray(value)) yield childPointer(pointer, key);
    yield* keyPointersIn(member, childPointer(pointer, key));
  }
}
