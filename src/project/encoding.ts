import { isUtf8 } from "node:buffer";
import type { Fault } from "../findings/finding.js";

type Encoding = "utf8" | "utf8-bom" | "utf16le-bom" | "utf16be-bom";

export interface DecodedText {
  /** Without a BOM. */
  readonly text: string;
  readonly encoding: Encoding;
}

const BOM = "\uFEFF";

/** Accepts only bytes that `encode` can restore exactly, so that rewriting a file cannot damage it. */
export function decode(bytes: Buffer): DecodedText | Fault {
  const isEven = bytes.length % 2 === 0;
  if (isEven && bytes[0] === 0xff && bytes[1] === 0xfe) {
    return { text: bytes.toString("utf16le", 2), encoding: "utf16le-bom" };
  }
  if (isEven && bytes[0] === 0xfe && bytes[1] === 0xff) {
    return { text: Buffer.from(bytes).swap16().toString("utf16le", 2), encoding: "utf16be-bom" };
  }
  if (bytes.includes(0)) {
    return {
      code: "file-unreadable",
      message: "The file holds NUL bytes: it is binary, or UTF-16 without a byte order mark.",
    };
  }
  const text = bytes.toString("utf8");
  if (!isUtf8(bytes)) {
    const line = text.slice(0, text.indexOf("\uFFFD")).split("\n").length;
    return {
      code: "file-unreadable",
      message: `The file is not UTF-8: line ${line} has a byte of another encoding, such as Windows-1252.`,
    };
  }
  return text.startsWith(BOM) ? { text: text.slice(1), encoding: "utf8-bom" } : { text, encoding: "utf8" };
}

export function encode({ text, encoding }: DecodedText): Buffer {
  switch (encoding) {
    case "utf8":
      return Buffer.from(text);
    case "utf8-bom":
      return Buffer.from(BOM + text);
    case "utf16le-bom":
      return Buffer.from(BOM + text, "utf16le");
    case "utf16be-bom":
      return Buffer.from(BOM + text, "utf16le").swap16();
  }
}
