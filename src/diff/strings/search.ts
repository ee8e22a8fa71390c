import type { WorkCounter } from "../work.js";
import type { Automaton } from "./automaton.js";

const MAX_STEPS = 60_000;
const MAX_CODE_POINT = 0x10ffff;
const ASCII_SIZE = 0x80;
const SPACE = 0x20;
const DELETE = 0x7f;

/**
 * Readable characters are tried first. Those past ASCII are the ones that `\s`, `.` or surrogate pairs treat
 * specially.
 */
const FAVOURITES = "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-_.!";
const BEYOND_ASCII = "é\u00a0\u1680\u2000\u2028\u2029\u202f\u205f\u3000\ufeff中😀";
/** Where ASCII, the ranges of `\s` and the one-unit characters end. */
const SPACE_EDGES = [
  0x7f, 0xa0, 0x1680, 0x2000, 0x200a, 0x2028, 0x2029, 0x202f, 0x205f, 0x3000, 0xfeff, 0xffff,
];

export interface StringSearch {
  readonly matching: readonly Automaton[];
  readonly avoiding: readonly Automaton[];
  readonly least: number;
  readonly most: number;
}

interface SearchPosition {
  readonly text: string;
  readonly length: number;
  readonly states: readonly (readonly number[])[];
}

/**
 * Texts that lead the automata to different states, shortest first.
 * @returns Whether every state was tried, so that finding nothing proves that there is nothing.
 */
export function* search(wanted: StringSearch, work: WorkCounter): Generator<string, boolean> {
  const automata = [...wanted.matching, ...wanted.avoiding];
  const alphabet = alphabetOf(automata);
  const queue: SearchPosition[] = [{ text: "", length: 0, states: automata.map(({ start }) => start) }];
  const seen = new Set<string>();
  let steps = 0;
  for (const { text, length, states } of queue) {
    const suits = (automaton: Automaton, index: number): boolean => {
      const mustMatch = index < wanted.matching.length;
      return automaton.acceptsAt(states[index] ?? [], length === 0) === mustMatch;
    };
    if (length >= wanted.least && length <= wanted.most && automata.every(suits)) yield text;
    if (length >= wanted.most) continue;
    work.count(alphabet.length);
    for (const character of alphabet) {
      if (++steps > MAX_STEPS) return false;
      const next = automata.map((automaton, index) => automaton.after(states[index] ?? [], character));
      if (wanted.matching.some((automaton, index) => !automaton.canAccept(next[index] ?? []))) continue;
      // Two texts that reach the same states and the minimum length match the same endings, so keep only one.
      const key = `${Math.min(length + 1, wanted.least)}|${next.join("|")}`;
      if (!seen.has(key)) queue.push({ text: text + character, length: length + 1, states: next });
      seen.add(key);
    }
  }
  return true;
}

/** One character for each set of characters that the automata treat alike. */
function alphabetOf(automata: readonly Automaton[]): string[] {
  const edges = [...SPACE_EDGES, ...automata.flatMap((automaton) => [...automaton.edges])];
  const printableFirst = Array.from({ length: ASCII_SIZE }, (_, index) => (index + SPACE) % ASCII_SIZE);
  const codePoints = [...printableFirst, ...edges.flatMap((edge) => [edge, edge + 1, edge - 1])];
  const characters = codePoints
    .filter((codePoint) => codePoint >= 0 && codePoint <= MAX_CODE_POINT)
    .map((codePoint) => String.fromCodePoint(codePoint));
  const printable = characters.slice(0, DELETE - SPACE);
  const classes = automata.flatMap((automaton) => [...automaton.classes.values()]);
  const bySignature = new Map<string, string>();
  for (const character of new Set([...FAVOURITES, ...printable, ...BEYOND_ASCII, ...characters])) {
    const signature = `${character.length}${classes.map((test) => Number(test.test(character))).join("")}`;
    if (!bySignature.has(signature)) bySignature.set(signature, character);
  }
  return [...bySignature.values()];
}
