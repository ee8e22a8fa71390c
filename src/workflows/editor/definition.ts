import path from "node:path";
import type { Source, Span } from "../../findings/source.js";
import { packageRoot } from "../../project/packaged.js";
import type { Project } from "../../project/project.js";
import { markerAt } from "./marker-at.js";

export interface SchemaLocation {
  /** Absolute. */
  readonly file: string;
  readonly source: Source;
  readonly span: Span;
}

/** Where the schema of the marker at the cursor is written. */
export function definitionAt(project: Project, text: string, offset: number): SchemaLocation | undefined {
  const target = markerAt(text, offset)?.words[1]?.name.text;
  if (target === undefined) return undefined;
  const { node, set } = project.resolve(target);
  const written = node?.document.text;
  if (node === undefined || written === undefined) return undefined;
  const root = set === project.schemas ? project.config.root : packageRoot();
  return {
    file: path.resolve(root, node.document.file),
    source: written.source,
    span: node.pointer === "" ? { start: 0, end: 0 } : written.data.locate(node.pointer, "key"),
  };
}
