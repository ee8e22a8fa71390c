import { pointerOf } from "../../data/pointer.js";
import type { Span } from "../../findings/source.js";
import { type DataPath, refusesRemarks } from "../template/data-path.js";
import { describeKeys, quoted, spanOf } from "./messages.js";
import type { ReturnParser } from "./parser.js";

/** Only chooses which property a hint names. */
const FOR_REMARKS = /note|remark|comment|risk|detail|evidence|summary|reason|observed/i;

/**
 * Reports a remark that is not known to be harmless: an error under `"x-remarks": "refuse"`, otherwise a warning.
 * @param path The value that the remark is on, if there is one.
 */
export function reportRemark(parser: ReturnParser, remark: string, span: Span, path?: DataPath): void {
  const { collector } = parser;
  collector.remarked = span;
  if (!path) {
    collector.warn(span, `The remark ${quoted(remark)} was not read.`);
    return;
  }
  const keys = parser.keysOf(path);
  const subject = `The remark ${quoted(remark)} on ${describeKeys(keys)}`;
  const hint = `Write the value alone. If the remark changes the result, give the true value. ${adviceFor(path)}`;
  if (refusesRemarks(path)) {
    collector.refuse(keys, spanOf(span), { message: `${subject} could change its meaning.`, hint });
  } else collector.warn(span, `${subject} was not read.`, { pointer: pointerOf(keys), hint });
}

/** Names the nearest property that takes free text and is meant for remarks. */
function adviceFor({ parent }: DataPath): string {
  if (!parent) return "Otherwise leave the remark out.";
  const home = [...parent.schema.properties].find(
    ([name, { schema }]) => FOR_REMARKS.test(name) && schema.isFreeText && !schema.isOmitted,
  );
  return home ? `Otherwise put the remark in ${home[0]}.` : adviceFor(parent);
}
