import type { SchemaNode } from "../../../schema/types.js";
import type { Containment } from "../../view/arrays.js";
import { containmentsOf, isUnique } from "../../view/arrays.js";
import { sizeRangeOf } from "../../view/limits.js";
import { keysAcross, memberView } from "../../view/members.js";
import type { View } from "../../view/view.js";
import type { Breach, Demand, DemandSource } from "../demand.js";
import type { Prover } from "../prover.js";

const MAX_WITNESS_ITEMS = 200;

export const uniquenessDemands: DemandSource = (wanted) => {
  if (!isUnique(wanted)) return [];
  const { universe } = wanted;
  const demand: Demand = {
    keyword: "uniqueItems",
    topics: ["uniqueItems"],
    kinds: ["array"],
    isMetBy: (known) => isUnique(known) || sizeRangeOf(known, "Items").most <= 1,
    breaches: () => [
      {
        holds: [universe.literal({ type: "array", minItems: 2 })],
        fails: [universe.literal({ uniqueItems: true })],
      },
    ],
  };
  return [demand];
};

export const containsDemands: DemandSource = (wanted) =>
  containmentsOf(wanted).map((containment) => ({
    keyword: "contains",
    topics: [containment.schema],
    kinds: ["array"],
    breaksByWidening: true,
    isMetBy: (known, prover) =>
      hasEnough(known, containment, prover) &&
      hasFewEnough(known, containment, prover) &&
      (prover.isStrict || keepsRules(known, containment)),
    breaches: (known) => breachesOf(known, containment),
  }));

function itemViewsOf(known: View): View[] {
  return keysAcross([known], "array").map((key) => memberView(known, key));
}

function hasEnough(known: View, { schema, least }: Containment, prover: Prover): boolean {
  if (least === 0) return true;
  const wanted = known.universe.of([schema]);
  const allFit = (also: SchemaNode[]): boolean =>
    itemViewsOf(known).every((item) => prover.implies(item.and(also), wanted));
  if (sizeRangeOf(known, "Items").least >= least && allFit([])) return true;
  return containmentsOf(known).some((own) => own.least >= least && allFit([own.schema]));
}

function hasFewEnough(known: View, { schema, most }: Containment, prover: Prover): boolean {
  if (sizeRangeOf(known, "Items").most <= most) return true;
  const matches = itemViewsOf(known).map((item) => item.and([schema]));
  const counts = (own: Containment): boolean =>
    matches.every((match) => prover.strict.implies(match, known.universe.of([own.schema])));
  return (
    matches.every((match) => prover.isEmpty(match)) ||
    containmentsOf(known).some((own) => own.most <= most && counts(own))
  );
}

/**
 * Rules under `contains` run on every matching item. So the other version needs a twin of a `contains` that has
 * rules.
 */
function keepsRules(known: View, { schema }: Containment): boolean {
  const { universe } = known;
  const others = containmentsOf(known)
    .map((own) => own.schema)
    .filter((own) => universe.sideOf(own) !== universe.sideOf(schema));
  return !universe.leadsToRules(schema) || universe.alike.twinAmong(others, schema) !== undefined;
}

function breachesOf(known: View, { schema, least, most }: Containment): Breach[] {
  const array = (size: object): SchemaNode[] => [known.universe.literal({ type: "array", ...size })];
  const items = (count: number, wish: Breach): Breach["members"] =>
    Array.from({ length: Math.min(count, MAX_WITNESS_ITEMS) }, (_, key) => ({ key, ...wish }));
  const fewest = containmentsOf(known).reduce((sum, own) => sum + own.least, 0);
  const size = Math.max(sizeRangeOf(known, "Items").least, fewest);
  const tooFew = [size, size + 1].map((maxItems) => ({
    holds: array({ maxItems }),
    members: items(maxItems, { fails: [schema] }),
  }));
  const counted = containmentsOf(known).map((own) => own.schema);
  const tooMany = [[], counted].map((fails) => ({
    holds: array({}),
    members: items(most + 1, { holds: [schema], fails }),
  }));
  return [
    ...(least > 0 ? [{ holds: array({ maxItems: least - 1 }) }, ...tooFew] : []),
    ...(Number.isFinite(most) ? tooMany : []),
  ];
}
