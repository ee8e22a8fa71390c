import type { View } from "../../view/view.js";
import type { Demand, DemandSource } from "../demand.js";
import { containsDemands, uniquenessDemands } from "./arrays.js";
import { limitDemands } from "./limits.js";
import { conditionDemands, deadReferenceDemands, negationDemands, unionDemands } from "./logic.js";
import { itemDemands, propertyDemands } from "./members.js";
import { nameDemands, requiredDemands, ruleDemands } from "./objects.js";
import { formatDemands, kindDemands, patternDemands, stepDemands, valueDemands } from "./scalars.js";

/** The cheap ones come first, since a proof ends at its first doubt. */
const SOURCES: readonly DemandSource[] = [
  kindDemands,
  valueDemands,
  requiredDemands,
  limitDemands,
  stepDemands,
  formatDemands,
  patternDemands,
  uniquenessDemands,
  ruleDemands,
  deadReferenceDemands,
  propertyDemands,
  nameDemands,
  itemDemands,
  containsDemands,
  negationDemands,
  conditionDemands,
  unionDemands,
];

/** A value passes `wanted` if it meets all of these. */
export function* demandsOf(wanted: View, known: View): Generator<Demand> {
  if (wanted.parts.length > 0) for (const source of SOURCES) yield* source(wanted, known);
}
