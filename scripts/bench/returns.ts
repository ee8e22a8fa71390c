import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import type { GSDSecurityAudit } from "../../generated/types/index.js";
import { type Figure, medians, ratio } from "./measure.js";

const REPEATS = 200;

/** Reading returns with a contract that is already loaded. */
export async function benchReturns(): Promise<Figure[]> {
  const built: typeof import("../../src/index.js") = await import(
    new URL("../../dist/index.js", import.meta.url).href
  );
  const contract = await built.loadContract("gsd-security-audit");
  const remark = unified().use(remarkParse).use(remarkGfm).freeze();
  const parse = (text: string): void => {
    if (!contract.parse(text).ok) throw new Error("The benchmark's return does not parse.");
  };
  const [short, medium, long] = [26, 500, 5000].map((rows) => contract.render(auditOf(rows))) as [
    string,
    string,
    string,
  ];
  const repeated = (job: () => unknown) => (): void => {
    for (let turn = 0; turn < REPEATS; turn++) job();
  };
  const time = medians(
    { ours: repeated(() => parse(short)), remark: repeated(() => remark.parse(short)) },
    11,
  );
  // Timed apart, so that neither table pays for collecting remark's garbage.
  const table = medians({ medium: () => parse(medium), long: () => parse(long) }, 101);
  return [
    ratio(
      `Parse and validate a return of ${short.length} bytes, against remark's parse`,
      time.ours / REPEATS,
      time.remark / REPEATS,
      1,
    ),
    ratio("A table of 5,000 rows, against 500", table.long, table.medium, 12),
  ];
}

function auditOf(rows: number): GSDSecurityAudit {
  const closedThreats = Array.from({ length: rows }, (_, row) => ({
    id: `T-${row + 1}`,
    category: "Tampering",
    disposition: "mitigate" as const,
    evidence: `src/handlers/upload-${row}.ts:${row + 10} checks it`,
  }));
  return {
    outcome: "SECURED",
    phase: { number: "04", name: "uploads" },
    closed: rows,
    total: rows,
    asvsLevel: 2,
    closedThreats,
  };
}
