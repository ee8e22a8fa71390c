import { appendTo } from "../basics/collections.js";
import type { Finding } from "../findings/finding.js";

/** Fewer findings than this are quicker to read one by one, each with its line of text. */
const FEWEST_IN_GROUP = 4;
const ITEM_INDEX = /\/\d+(?=[/\s.,]|$)/g;

/** The findings in their order, except that those with one cause stand together, where the first of them stood. */
export function byCause(findings: readonly Finding[]): Finding[][] {
  const groups = new Map<string, Finding[]>();
  const causes = findings.map(causeOf);
  for (const [index, finding] of findings.entries()) appendTo(groups, causes[index] as string, finding);
  return findings.flatMap((finding, index) => {
    const group = groups.get(causes[index] as string) as Finding[];
    if (group.length < FEWEST_IN_GROUP || finding.file === undefined) return [[finding]];
    return group[0] === finding ? [group] : [];
  });
}

/** `/legs/0 lacks "due"` and `/legs/1 lacks "due"` have one cause, if they fail the same schema. */
function causeOf({
  code,
  severity,
  file,
  pointer,
  subject,
  message,
  hint,
  expected,
  found,
}: Finding): string {
  const wording = pointer ? message.replace(pointer, () => pointer.replace(ITEM_INDEX, "/*")) : message;
  const schema = pointer === undefined ? undefined : subject;
  return JSON.stringify([code, severity, file === undefined, schema, wording, hint, expected, found]);
}
