const { FUZZ_SEED, FUZZ_TIMES } = process.env;

/** The settings of a property test: quick and fixed, unless `npm run fuzz` asks for a longer search. */
export function seeded(seed: number, numRuns: number) {
  return { seed: Number(FUZZ_SEED ?? seed), numRuns: Math.ceil(numRuns * Number(FUZZ_TIMES ?? 1)) };
}
