import type { MarkerKind } from "../types.js";
import { check } from "./check.js";
import { enumeration } from "./enum.js";
import { example } from "./example.js";
import { exampleList } from "./example-list.js";
import { fields } from "./fields.js";
import { handles } from "./handles.js";
import { ignore } from "./ignore.js";
import { include } from "./include.js";
import { rules } from "./rules.js";
import { template } from "./template.js";
import { types } from "./types.js";
import { value } from "./value.js";

export const MARKER_KINDS: ReadonlyMap<string, MarkerKind> = new Map(
  [
    example,
    template,
    types,
    check,
    ignore,
    fields,
    enumeration,
    exampleList,
    rules,
    include,
    value,
    handles,
  ].map((kind) => [kind.name, kind]),
);
