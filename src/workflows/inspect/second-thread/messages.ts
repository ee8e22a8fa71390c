import type { GeneratedPlan, Subfolder } from "../../../generators/plan.js";
import type { SchemaNode } from "../../../schema/types.js";
import type { SchemasResult } from "../check-schemas.js";

/** What the second thread starts with. */
export interface ThreadOrder {
  readonly root: string;
  readonly config: { readonly text: string; readonly file: string | undefined } | undefined;
  readonly schemaFiles: readonly string[];
  /** In the order in which to do them. */
  readonly jobs: readonly ThreadJob[];
  /** Both threads see this memory. `claim` and `IS_BUSY` say what it holds. */
  readonly flags: Int32Array;
  readonly sound: SoundFiles;
  /** Whether the main thread has paused the tuning of V8 for this thread's start. */
  readonly resumesTuning: boolean;
}

/** Which schema files the second thread has found sound so far. The main thread reads this without waiting. */
export interface SoundFiles {
  readonly places: ReadonlyMap<string, number>;
  /** Memory that both threads see, with 1 at the place of each such file. */
  readonly marks: Uint8Array;
}

/** What the second thread can do, and what each job gives. */
export interface ThreadResults extends Record<Subfolder, MadeSubfolder> {
  readonly checks: SchemasResult;
}

export type ThreadJob = keyof ThreadResults;

interface MadeSubfolder extends GeneratedPlan {
  /** `namesOf` the schemas that it was made from. */
  readonly roots: string;
}

export interface ThreadMessage {
  readonly job: ThreadJob;
  readonly result: ThreadResults[ThreadJob];
}

/** The place of the flag that is 1 while the second thread is at work. */
export const IS_BUSY = 0;
const CLAIMS: Record<ThreadJob, number> = { types: 1, reference: 2, examples: 3, checks: 4 };

export function newFlags(): Int32Array {
  const flags = new Int32Array(new SharedArrayBuffer(5 * Int32Array.BYTES_PER_ELEMENT));
  flags[IS_BUSY] = 1;
  return flags;
}

/** True only for the first thread that asks, which then has to do the job. */
export function claim(flags: Int32Array, job: ThreadJob): boolean {
  return Atomics.exchange(flags, CLAIMS[job], 1) === 0;
}

export function newSoundFiles(files: readonly string[]): SoundFiles {
  return {
    places: new Map(files.map((file, place) => [file, place])),
    marks: new Uint8Array(new SharedArrayBuffer(files.length)),
  };
}

export function isMarkedSound({ places, marks }: SoundFiles, file: string): boolean {
  const place = places.get(file);
  return place !== undefined && Atomics.load(marks, place) === 1;
}

export function namesOf(roots: readonly SchemaNode[]): string {
  return JSON.stringify(roots.map(({ document, pointer }) => [document.file, pointer]));
}
