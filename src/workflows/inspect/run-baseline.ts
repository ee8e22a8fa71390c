import { isSkippedForFaultElsewhere } from "../../blocks/types.js";
import { pointerOf } from "../../data/pointer.js";
import { BaselineMatcher, type BaselineRecord } from "../../findings/baseline.js";
import { type Finding, findingIn, isError } from "../../findings/finding.js";
import { type BaselineReading, readBaseline } from "../../project/baseline-file.js";
import { packageVersion } from "../../project/packaged.js";
import type { Project } from "../../project/project.js";
import { canJudgeSome } from "../../schema/check.js";
import type { Inspection } from "./inspect.js";

/** The project's baseline during one pass. Without a readable one, it holds nothing back. */
export class RunBaseline {
  readonly #reading: BaselineReading | undefined;
  readonly #matcher: BaselineMatcher | undefined;

  constructor(
    private readonly project: Project,
    isUsed: boolean,
  ) {
    this.#reading = isUsed ? readBaseline(project.store) : undefined;
    const baseline = this.#reading?.baseline;
    this.#matcher = baseline && new BaselineMatcher(baseline, packageVersion());
  }

  /** Why the baseline cannot be read, if it cannot. */
  get faults(): Finding[] {
    return this.#reading && !this.#reading.baseline ? [this.#reading.finding] : [];
  }

  /** The findings that were held back so far. Undefined if there is no baseline to hold any. */
  get held(): Finding[] | undefined {
    return this.#matcher?.held;
  }

  sift(findings: Finding[]): Finding[] {
    return this.#matcher?.sift(findings) ?? findings;
  }

  /** Whether a finding is an error that leaves nothing of its schema to use, as bad syntax does. */
  ruinsSchema(finding: Finding): boolean {
    if (finding.code !== "schema-invalid" || !isError(finding)) return false;
    const entries = this.project.schemas.registry.load(finding.file ?? "")?.entries ?? [];
    return !entries.some(({ node }) => canJudgeSome(node));
  }

  /**
   * The records that no finding matched, split by whether the fault is known to be gone. It is not known for a file
   * that could not be checked in full.
   */
  unmatched({ findings, blocks, samples }: Inspection): {
    gone: BaselineRecord[];
    unknown: BaselineRecord[];
  } {
    const cutShort = findings.filter(({ code }) => code === "limit-exceeded" || code === "file-unreadable");
    const skipped = [...blocks, ...samples.tied].filter(({ outcome }) => isSkippedForFaultElsewhere(outcome));
    const inDoubt = new Set([...cutShort.map(({ file }) => file), ...skipped.map(({ doc }) => doc.file)]);
    const records = this.#matcher?.unmatched ?? [];
    return {
      gone: records.filter(({ file }) => !inDoubt.has(file)),
      unknown: records.filter(({ file }) => inDoubt.has(file)),
    };
  }

  /** A note for each record whose fault is gone. Its `subject` is the file that had the fault. */
  staleNotes(inspection: Inspection, only?: readonly string[]): Finding[] {
    const reading = this.#reading;
    if (!reading?.baseline) return [];
    const files = only && new Set(only);
    return this.unmatched(inspection)
      .gone.filter(({ file }) => files?.has(file) ?? true)
      .map(({ file, index, code, message }) =>
        findingIn(reading.source, {
          code: "baseline-stale",
          span: reading.data.locate(pointerOf(["files", file, index, "message"])),
          subject: file,
          message: `This ${code} in ${file} is gone: ${message}`,
        }),
      );
  }
}
