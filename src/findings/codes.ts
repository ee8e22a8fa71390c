import type { FindingCode } from "../../generated/types/finding-code.js";
import table from "../../schemas/schemark/finding-code.schema.json" with { type: "json" };

export type Code = FindingCode;

export type Severity = "error" | "warning" | "note";

export interface CodeInfo {
  /** The default. The config, or the code that raises a finding, may set another. */
  readonly severity: Severity | "off";
  readonly raisedWhen: string;
  readonly remedy: string;
}

/** Every finding code. The table is a schema, so the type, the manual and an editor's completion all come from it. */
export const CODES = Object.fromEntries(
  table.oneOf.map((entry) => [
    entry.const,
    { severity: entry["x-severity"], raisedWhen: entry.description, remedy: entry["x-remedy"] },
  ]),
) as Readonly<Record<Code, CodeInfo>>;
