import type { Json } from "../data/json.js";
import type { Layout } from "./layout.js";

import { outlineOf } from "./outline.js";
import { writeEmpty } from "./shapes/empty.js";
import { writeFence } from "./shapes/fence.js";
import { writeFrontMatter } from "./shapes/front-matter.js";
import { writeHeading } from "./shapes/heading.js";
import { writeLine } from "./shapes/line.js";
import { writeTable } from "./shapes/table.js";
import { writeText } from "./shapes/text.js";
import { Writer } from "./writer.js";

/** Prints a value in a layout, or the layout's blank when there is no value. */
export function writeLayout(layout: Layout, value?: Json): string {
  const writer = new Writer(value);
  writer.walk(layout.blocks, (block) => {
    switch (block.kind) {
      case "gap":
        return writer.gap();
      case "heading":
        return writeHeading(block, writer, layout);
      case "line":
        return writeLine(block, writer, layout);
      case "text":
        return writeText(block, writer, outlineOf(layout));
      case "table":
        return writeTable(block, writer);
      case "fence":
        return writeFence(block, writer);
      case "empty":
        return writeEmpty(block, writer);
      case "front-matter":
        return writeFrontMatter(block, writer);
    }
  });
  return writer.toString();
}
