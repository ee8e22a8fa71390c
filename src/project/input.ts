import { createReadStream } from "node:fs";
import { CannotRunError } from "../findings/errors.js";
import type { Fault } from "../findings/finding.js";
import { MAX_FILE_BYTES } from "../findings/limits.js";
import type { Source } from "../findings/source.js";
import { TOO_LARGE, toSource } from "./disk.js";
import { reasonOf } from "./system-errors.js";

/** A file or stream that the user named, wherever it lies. */
export interface Input {
  /** What findings call it. */
  readonly file: string;
  readonly content: Source | Fault;
}

/** Reads as a stream, since the path may be a pipe, as with `<(command)`. */
export function readInputFile(absolute: string, file: string): Promise<Input> {
  return readInput(createReadStream(absolute), file);
}

export async function readInput(stream: AsyncIterable<Buffer>, file: string): Promise<Input> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of stream) {
      size += chunk.length;
      if (size > MAX_FILE_BYTES) return { file, content: TOO_LARGE };
      chunks.push(chunk);
    }
  } catch (error) {
    throw new CannotRunError(`Cannot read ${file}: ${reasonOf(error)}.`);
  }
  return { file, content: toSource(Buffer.concat(chunks), file) };
}
