import { cached } from "../basics/collections.js";
import { canonical, canonicalMembers } from "./canonical.js";
import { type Json, jsonEquals } from "./json.js";

/** Indexes of two items that correspond. An item that only one array has lacks the other index. */
export interface ItemPair {
  readonly left?: number;
  readonly right?: number;
}

/** A number for an item and for each of its members. Equal values get equal numbers, which are quick to compare. */
interface ItemIds {
  readonly whole: number;
  readonly members: ReadonlySet<number>;
}

/** How many positions apart two items may be, beyond the difference in length, and still be paired. It keeps the work linear. */
const SLACK = 32;
const MAX_CELLS = 4_000_000;
const MEMBERS_SAMPLED = 32;

/** Pairs the items of two arrays, in order, so that the fewest are changed, added or dropped. */
export function alignItems(left: readonly Json[], right: readonly Json[]): ItemPair[] {
  const shorter = Math.min(left.length, right.length);
  let head = 0;
  while (head < shorter && jsonEquals(left[head], right[head])) head++;
  let tail = 0;
  while (head + tail < shorter && jsonEquals(left.at(-1 - tail), right.at(-1 - tail))) tail++;
  const middle = alignUnequal(left.slice(head, left.length - tail), right.slice(head, right.length - tail));
  const moved = (index: number | undefined): number | undefined =>
    index === undefined ? index : index + head;
  return inStep(head, head).concat(
    middle.map((pair) => ({ left: moved(pair.left), right: moved(pair.right) })),
    Array.from({ length: tail }, (_, index) => ({
      left: left.length - tail + index,
      right: right.length - tail + index,
    })),
  );
}

function inStep(leftLength: number, rightLength: number): ItemPair[] {
  return Array.from({ length: Math.max(leftLength, rightLength) }, (_, index) => ({
    left: index < leftLength ? index : undefined,
    right: index < rightLength ? index : undefined,
  }));
}

/** Edit distance, worked out only in a band along the diagonal. */
function alignUnequal(left: readonly Json[], right: readonly Json[]): ItemPair[] {
  const below = Math.min(left.length, Math.max(0, left.length - right.length) + SLACK);
  const above = Math.min(right.length, Math.max(0, right.length - left.length) + SLACK);
  const width = below + above + 1;
  const hasNoChoice = left.length * right.length <= 1;
  if (hasNoChoice || (left.length + 1) * width > MAX_CELLS) return inStep(left.length, right.length);

  const ids = new Map<string, number>();
  const lefts = left.map((item) => idsOf(item, ids));
  const rights = right.map((item) => idsOf(item, ids));
  // Each cell holds the cost of aligning what remains from that row and column on.
  const costs = new Float64Array((left.length + 1) * width);
  const costAt = (row: number, column: number): number => {
    const isInside =
      row <= left.length && column <= right.length && column - row <= above && row - column <= below;
    return isInside ? (costs[row * width + column - row + below] as number) : Infinity;
  };
  const pairedCost = (row: number, column: number): number =>
    costAt(row + 1, column + 1) + changeCost(lefts[row], rights[column]);
  for (let row = left.length; row >= 0; row--) {
    for (let column = Math.min(right.length, row + above); column >= Math.max(0, row - below); column--) {
      const best = Math.min(
        pairedCost(row, column),
        costAt(row + 1, column) + 1,
        costAt(row, column + 1) + 1,
      );
      costs[row * width + column - row + below] = best === Infinity ? 0 : best;
    }
  }
  return cheapestPath(left.length, right.length, costAt, pairedCost);
}

type CostAt = (row: number, column: number) => number;

function cheapestPath(rows: number, columns: number, costAt: CostAt, pairedCost: CostAt): ItemPair[] {
  const path: ItemPair[] = [];
  for (let row = 0, column = 0; row < rows || column < columns; ) {
    const cost = costAt(row, column);
    if (cost === pairedCost(row, column)) path.push({ left: row++, right: column++ });
    else if (cost === costAt(row + 1, column) + 1) path.push({ left: row++ });
    else path.push({ right: column++ });
  }
  return path;
}

/** Adding or dropping an item costs 1. Changing one costs less the more members it keeps. */
function changeCost(left: ItemIds | undefined, right: ItemIds | undefined): number {
  if (left === undefined || right === undefined) return Infinity;
  if (left.whole === right.whole) return 0;
  let shared = 0;
  for (const member of left.members) shared += Number(right.members.has(member));
  return 1 - shared / (Math.max(left.members.size, right.members.size) + 1);
}

function idsOf(value: Json, ids: Map<string, number>): ItemIds {
  const idOf = (text: string): number => cached(ids, text, () => ids.size);
  const members = canonicalMembers(value);
  return {
    whole: idOf(canonical(value, members)),
    members: new Set(members.slice(0, MEMBERS_SAMPLED).map(idOf)),
  };
}
