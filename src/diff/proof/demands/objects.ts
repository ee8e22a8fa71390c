import { memberOf } from "../../../data/json.js";
import { rulesOf } from "../../../schema/rules.js";
import { propertyNamesOf } from "../../view/declarations.js";
import { expressionKey } from "../../view/expressions.js";
import { keysAcross, memberView, namesView } from "../../view/members.js";
import { requiredOf } from "../../view/values.js";
import type { View } from "../../view/view.js";
import type { Breach, DemandSource } from "../demand.js";
import type { Prover } from "../prover.js";

export const requiredDemands: DemandSource = (wanted, known) =>
  [...requiredOf(wanted)]
    .filter((name) => !requiredOf(known).has(name))
    .map((name) => ({
      keyword: "required",
      topics: [`required ${name}`],
      kinds: ["object"],
      allows: (value) => memberOf(value, name) !== undefined,
      isMetBy: (view) => requiredOf(view).has(name),
      breaches: () => [
        { holds: [wanted.universe.literal({ type: "object", properties: { [name]: false } })] },
      ],
    }));

export const nameDemands: DemandSource = (wanted) => {
  if (wanted.stated("propertyNames").length === 0) return [];
  const names = namesView(wanted);
  const isMetBy = (known: View, prover: Prover): boolean =>
    prover.implies(namesView(known), names) ||
    keysAcross([known], "object").every((key) => {
      if (prover.isEmpty(memberView(known, key))) return true;
      if (typeof key !== "object") return names.accepts(key);
      return (
        key.pattern !== undefined && prover.implies(namesView(known).where({ pattern: key.pattern }), names)
      );
    });
  const breaches = (known: View): Breach[] => [
    ...propertyNamesOf(known)
      .filter((name) => !names.accepts(name))
      .map((key) => ({ members: [{ key }] })),
    ...names.parts.flatMap((part) =>
      keysAcross([known], "object")
        .filter((key) => typeof key === "object")
        .map((key) => ({ members: [{ key, nameFails: [part] }] })),
    ),
  ];
  return [
    {
      keyword: "propertyNames",
      topics: ["propertyNames"],
      kinds: ["object"],
      breaksByWidening: true,
      isMetBy,
      breaches,
    },
  ];
};

/** The prover does not read rules. A rule's demand is met only if the other version has the same rule. */
export const ruleDemands: DemandSource = ({ parts, universe }) =>
  parts.flatMap((part) =>
    rulesOf(part).map(({ rule }) => ({
      keyword: "x-rules",
      topics: [`rule ${rule}`],
      isMetBy: (known: View, prover: Prover) =>
        prover.isStrict ||
        known.parts.some(
          (own) =>
            universe.sideOf(own) !== universe.sideOf(part) &&
            rulesOf(own).some((other) => expressionKey(other.rule) === expressionKey(rule)),
        ),
      breaches: () => [],
    })),
  );
