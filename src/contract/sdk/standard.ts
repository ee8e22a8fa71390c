import type { JsonObject } from "../../data/json.js";
import { keysOfPointer } from "../../data/pointer.js";
import { CannotRunError } from "../../findings/errors.js";
import { type Finding, isError } from "../../findings/finding.js";
import type { Parsed, StandardIssue, StandardProperties } from "../types.js";

const DRAFTS = { "draft-07": "07", "draft-2020-12": "2020-12" } as const;

/** The `~standard` member, as https://standardschema.dev defines it. */
export function standardProperties<Data>(
  check: (value: unknown) => Pick<Parsed<Data>, "ok" | "data" | "findings">,
  schemaIn: (draft: "07" | "2020-12") => JsonObject,
): StandardProperties<Data> {
  const convert = ({ target }: { target: string }): JsonObject => {
    if (Object.hasOwn(DRAFTS, target)) return schemaIn(DRAFTS[target as keyof typeof DRAFTS]);
    throw new CannotRunError(
      `A contract has no schema for "${target}".`,
      "Ask for draft-2020-12 or draft-07.",
    );
  };
  return {
    version: 1,
    vendor: "schemark",
    validate(value) {
      const { ok, data, findings } = check(value);
      return ok
        ? { value: data as Data }
        : { issues: findings.filter(isError).map((each) => issueOf(each, value)) };
    },
    jsonSchema: { input: convert, output: convert },
  };
}

/** An array's index is a number in the path: `/rows/0` gives `["rows", 0]`. */
function issueOf({ message, pointer = "" }: Finding, value: unknown): StandardIssue {
  let inner = value;
  const path = keysOfPointer(pointer).map((key) => {
    const step = Array.isArray(inner) ? Number(key) : key;
    inner = (inner as Record<string, unknown> | undefined)?.[key];
    return step;
  });
  return { message, path };
}
