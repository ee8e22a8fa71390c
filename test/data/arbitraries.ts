import fc from "fast-check";
import { setMember } from "../../src/data/json.js";
import { entriesOf } from "../../src/data/order.js";
import { seeded } from "../support/fuzz.js";

export const SEEDED = seeded(20_240_607, 250);

const AWKWARD = [
  ...[
    "",
    " ",
    "no",
    "Off",
    "null",
    "~",
    "1.0",
    "0x1F",
    "1e3",
    "1_000",
    "2025-03-04",
    "12:30",
    "1.2.3",
    "5s",
    "0b1",
  ],
  ...[
    "a: b",
    "a #b",
    "- a",
    "-a",
    "[a]",
    "a,b",
    "*a",
    "&a",
    "!a",
    "%a",
    "it's",
    '"',
    "\\",
    "<<",
    "=",
    "---",
    "...",
  ],
  ...[
    "one\ntwo",
    "one\n",
    "one\n\n",
    " one\ntwo",
    "a\n  b\n\nc\n",
    "# a\nb",
    "a\r\nb",
    "\t",
    "\u0085",
    "é😀",
    "$&",
  ],
];

export const strings = fc.oneof(
  fc.constantFrom(...AWKWARD),
  fc.string({ maxLength: 5 }),
  fc.string({ unit: "binary", maxLength: 3 }),
);
const keys = fc.oneof(
  { arbitrary: fc.constantFrom("a", "b", "c", "d", "404", "__proto__", "a/b"), weight: 4 },
  { arbitrary: strings, weight: 1 },
);

const scalars = fc.oneof(
  strings,
  fc.constantFrom(null, true, false, 0, 1, -2.5, 1e-7, 1e21, 2n ** 64n),
  fc.integer(),
);

function objectOf(entries) {
  const object = {};
  for (const [key, value] of entries) setMember(object, key, value);
  return object;
}

export const { value: values } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3, depthSize: "large" },
    scalars,
    fc.array(tie("value"), { maxLength: 4 }),
    fc.array(fc.tuple(keys, tie("value")), { maxLength: 4 }).map(objectOf),
  ),
}));

/** A copy of a value with a few members replaced, dropped or added, as `dice` decides. */
export function mutated(value, dice) {
  const roll = (sides) => dice(fc.nat, sides - 1);
  const fresh = () => dice(() => values);
  const change = (current) => {
    if (roll(8) === 7) return fresh();
    if (typeof current !== "object" || current === null) return current;
    const entries = entriesOf(current).flatMap((entry) =>
      roll(6) === 5 ? [] : [[entry.key, change(entry.value)]],
    );
    if (roll(3) === 2) entries.splice(roll(entries.length + 1), 0, [dice(() => keys), fresh()]);
    return Array.isArray(current) ? entries.map(([, item]) => item) : objectOf(entries);
  };
  return change(value);
}
