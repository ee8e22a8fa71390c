import { spawnSync } from "node:child_process";
import path from "node:path";

export const BENCH_FOLDER = path.resolve(".bench");

/** Extra certificates add a fixed time to the start of every Node process, which would flatter each ratio. */
const { NODE_EXTRA_CA_CERTS: _certificates, ...ENVIRONMENT } = process.env;

export interface Process {
  readonly cwd: string;
  readonly command: string;
  readonly args: readonly string[];
  /** Any other exit stops the benchmark: a run that failed early would look fast. */
  readonly exit?: number;
  readonly env?: NodeJS.ProcessEnv;
}

/** One line of the results. */
export interface Figure {
  readonly name: string;
  readonly measured: string;
  readonly value: number;
  readonly atMost: number;
  readonly unit: string;
}

export function schemark(cwd: string, ...args: string[]): Process {
  return { cwd, command: process.execPath, args: [path.resolve("dist/cli.cjs"), ...args] };
}

/** Runs a process and gives its standard error. */
export function run({ cwd, command, args, exit = 0, env = ENVIRONMENT }: Process): string {
  const { status, stdout, stderr } = spawnSync(command, args, {
    cwd,
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (status !== exit)
    throw new Error(
      `${command} ${args.join(" ")} exited with ${status}:\n${stdout?.slice(-2000)}${stderr?.slice(-2000)}`,
    );
  return stderr;
}

/** The median milliseconds of each job. They take turns, so that a slow spell of the machine falls on all alike. */
export function medians<Name extends string>(
  jobs: Record<Name, () => unknown>,
  rounds: number,
): Record<Name, number> {
  const entries = Object.entries<() => unknown>(jobs).map(([name, job]) => ({
    name,
    job,
    times: [] as number[],
  }));
  // The round before the first warms the disk's cache.
  for (let round = -1; round < rounds; round++) {
    for (const { job, times } of entries) {
      const start = performance.now();
      job();
      if (round >= 0) times.push(performance.now() - start);
    }
  }
  return Object.fromEntries(
    entries.map(({ name, times }) => [
      name,
      times.sort((left, right) => left - right)[Math.floor(rounds / 2)],
    ]),
  ) as Record<Name, number>;
}

export function ratio(name: string, ours: number, theirs: number, atMost: number): Figure {
  return {
    name,
    measured: `${milliseconds(ours)} against ${milliseconds(theirs)}`,
    value: ours / theirs,
    atMost,
    unit: "×",
  };
}

export function milliseconds(time: number): string {
  return `${time < 10 ? time.toPrecision(2) : Math.round(time).toLocaleString("en")} ms`;
}
