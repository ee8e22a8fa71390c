import type { SchemarkBaseline } from "../../generated/types/schemark-baseline.js";
import { memoised } from "../basics/collections.js";
import { type DataDocument, located } from "../data/document.js";
import { readData } from "../data/read.js";
import { type Finding, findingAbout, findingIn, type TextFault } from "../findings/finding.js";
import { Source } from "../findings/source.js";
import { validate } from "../schema/validate.js";
import { BASELINE_FILE } from "./config.js";
import { packagedSchema } from "./packaged.js";
import type { FileStore } from "./store.js";

const BASELINE_SCHEMA = "schemas/schemark/schemark-baseline.schema.json";
const HINT =
  "Until this is corrected, the baseline holds nothing back. `schemark baseline` writes it afresh, with every finding of today.";

/** A baseline, or the finding that says why it cannot be read. */
export type BaselineReading =
  | { readonly baseline: SchemarkBaseline; readonly source: Source; readonly data: DataDocument }
  | { readonly baseline?: undefined; readonly finding: Finding };

/** Undefined if the project has no baseline. */
export function readBaseline(store: FileStore): BaselineReading | undefined {
  const content = store.read(BASELINE_FILE);
  if (content instanceof Source) return parsed(content);
  return content && { finding: findingAbout(BASELINE_FILE, content) };
}

/** Each key has a line of its own, so that two branches that mend different faults merge without a conflict. */
export function printBaseline(baseline: SchemarkBaseline): string {
  return `${JSON.stringify(baseline, null, 2)}\n`;
}

const parsed = memoised((source: Source): BaselineReading => {
  const refused = (fault: TextFault): BaselineReading => ({
    finding: findingIn(source, { ...fault, hint: HINT }),
  });
  const { document: data, faults } = readData(source.text, "json");
  if (data === undefined) return refused(faults[0] as TextFault);
  const [misfit] = validate(packagedSchema(BASELINE_SCHEMA), data.value);
  return misfit
    ? refused(located(data, misfit))
    : { baseline: data.value as unknown as SchemarkBaseline, source, data };
});
