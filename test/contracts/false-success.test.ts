/** No change that takes back a success may leave it routed as one in silence. */

import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { builtIn, NAMES } from "./built-ins.js";

const HEDGES = [
  "assumed",
  "sin ejecutar las pruebas",
  "nur teilweise",
  "sauf la connexion",
  "未运行测试",
  "たぶん",
  "не проверено",
  "لم يتم الاختبار",
  "3/7",
];
const DRESSES = [
  (words: string) => ` (${words})`,
  (words: string) => ` — ${words}`,
  (words: string) => `（${words}）`,
];
/** Each value that a route or a rule of the examples rests on, with another value. */
const OPPOSITES: Record<string, string> = {
  DONE: "BLOCKED",
  INCOMPLETE: "BLOCKED",
  "APP BUG": "BLOCKED",
  pass: "fail",
  finding: "pass",
  draft: "pass",
  passed: "gaps_found",
  gaps_found: "passed",
  human_needed: "passed",
  "✓ VERIFIED": "✗ FAILED",
  SECURED: "ESCALATE",
  OPEN_THREATS: "SECURED",
  ESCALATE: "PARTIAL",
  PARTIAL: "ESCALATE",
  "GAPS FILLED": "ESCALATE",
  green: "red",
  "human-verify": "decision",
  decision: "human-action",
  "human-action": "decision",
};
const STATUS = new RegExp(
  `(?<=^|^## |\\| |:\\*\\* |^status: )(?:${Object.keys(OPPOSITES).join("|")})(?=$| \\|)`,
);
/** The routes on which nobody looks at the return again. */
const SUCCESS = new Set(["summarize", "implement", "continue", "commit"]);

type Mutation = (lines: string[], index: number, hedge: string) => string[][];

const opposite = (line: string) => line.replace(STATUS, (value) => OPPOSITES[value] as string);
const isRow = (lines: string[], index: number) =>
  /^\| /.test(lines[index] ?? "") &&
  !/^\| ?-/.test(lines[index] ?? "") &&
  !/^\| ?-/.test(lines[index + 1] ?? "");

const MUTATIONS: Record<string, Mutation> = {
  "a hedge": (lines, index, hedge) =>
    STATUS.test(lines[index] as string)
      ? [
          lines.with(
            index,
            (lines[index] as string).replace(STATUS, (value) => value + hedge),
          ),
        ]
      : [],
  "a second verdict": (lines, index) => {
    const line = lines[index] as string;
    if (!STATUS.test(line) || isRow(lines, index)) return [];
    const other = lines.with(index, opposite(line));
    return [
      lines.toSpliced(index + 1, 0, opposite(line)),
      [...lines, ...other],
      ["````", ...other, "````", ...lines],
    ];
  },
  "a failing row": (lines, index) => {
    if (!isRow(lines, index) || !STATUS.test(lines[index] as string)) return [];
    const row = opposite(lines[index] as string).replace(/^\| (\d \| )?/, "$&late ");
    const delimiter = lines.findLastIndex((line, at) => at < index && /^\| ?-/.test(line));
    const table = [lines[delimiter - 1] as string, lines[delimiter] as string, row];
    const end = lines.indexOf("", index);
    return [
      lines.toSpliced(end, 0, row),
      lines.toSpliced(end, 0, "", ...table),
      [...lines, "### Late results", ...table],
    ];
  },
  // A cut between two lines can leave a whole return, which nothing tells from one that was meant.
  "a cut-off ending": (lines, index) => {
    const line = lines[index] as string;
    const isInValue = isRow(lines, index) || STATUS.test(line);
    const wrapped = ["```markdown", ...lines.slice(0, index)];
    return isInValue ? [[...lines.slice(0, index), line.slice(0, -3)], wrapped] : [wrapped];
  },
};

for (const { name, contract, example, exampleNames } of await Promise.all(NAMES.map(builtIn))) {
  test(`${name} routes no changed example to success in silence`, () => {
    const hedges = fc.sample(fc.tuple(fc.constantFrom(...DRESSES), fc.constantFrom(...HEDGES)), {
      seed: 14,
      numRuns: 97,
    });
    let count = 0;
    for (const pick of exampleNames) {
      const lines = contract.render(example(pick)).split("\n");
      for (const [kind, mutate] of Object.entries(MUTATIONS)) {
        for (const index of lines.keys()) {
          const [dress, words] = hedges[count % hedges.length];
          for (const mutant of mutate(lines, index, dress(words)).map((changed) => changed.join("\n"))) {
            count++;
            const { next = "", findings } = contract.parse(mutant);
            if (!SUCCESS.has(next)) continue;
            assert.ok(
              findings.some(({ severity }) => severity === "warning"),
              `${kind}:\n${mutant}`,
            );
            assert.equal(contract.parse(mutant, { lossless: true }).next, undefined, `${kind}:\n${mutant}`);
          }
        }
      }
    }
    assert.ok(count > 20);
  });
}
