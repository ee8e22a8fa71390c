import type { LockedFile, SchemarkLock } from "../../generated/types/schemark-lock.js";
import { type DataDocument, located } from "../data/document.js";
import { readData } from "../data/read.js";
import { type Finding, findingAbout, findingIn } from "../findings/finding.js";
import { Source } from "../findings/source.js";
import { byCodeUnit } from "../findings/wording.js";
import { validate } from "../schema/validate.js";
import { packagedSchema } from "./packaged.js";
import type { FileStore } from "./store.js";

export const LOCK_FILE = "schemark.lock.json";
export const VENDOR_FOLDER = "vendor";

const LOCK_SCHEMA = "schemas/schemark/schemark-lock.schema.json";
const REMAKE = `Restore it from git. Or delete it and the downloads in ${VENDOR_FOLDER}/, and run \`schemark vendor\`.`;

export interface LockReading {
  /** Empty if there is no lock file, or it has mistakes. */
  readonly files: readonly LockedFile[];
  readonly findings: readonly Finding[];
  readonly text?: { readonly source: Source; readonly data: DataDocument };
}

export function readLock(store: FileStore): LockReading {
  const source = store.read(LOCK_FILE);
  if (!(source instanceof Source))
    return { files: [], findings: source ? [findingAbout(LOCK_FILE, source)] : [] };
  const { document: data, faults = [] } = readData(source.text, "json");
  const schema = packagedSchema(LOCK_SCHEMA);
  const mistakes = data ? validate(schema, data.value).map((fault) => located(data, fault)) : faults;
  if (data && mistakes.length === 0)
    return { files: (data.value as unknown as SchemarkLock).files, findings: [], text: { source, data } };
  const findings = mistakes.map((fault) =>
    findingIn(source, {
      ...fault,
      code: "vendor-drift",
      message: `The lock file cannot be used. ${fault.message}`,
      hint: REMAKE,
    }),
  );
  return { files: [], findings };
}

export function printLock(files: readonly LockedFile[]): string {
  const sorted = files.toSorted((left, right) => byCodeUnit(left.address, right.address));
  const lock: SchemarkLock = { schema: "schemark-lock/1.0.0", files: sorted };
  return `${JSON.stringify(lock, null, 2)}\n`;
}
