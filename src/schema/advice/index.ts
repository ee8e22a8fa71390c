import type { Gaps } from "../../data/document.js";
import { isContainer, type Json, memberOf } from "../../data/json.js";
import { childPointer, isWithin, parentPointer } from "../../data/pointer.js";
import { preview } from "../../data/print.js";
import type { DataFault } from "../../findings/finding.js";
import { shortened } from "../../findings/wording.js";
import type { Omissions } from "../evaluate/place.js";
import { alternativesIn, constraint, flatten, requiredBy, textOf } from "../shape/nodes.js";
import type { SchemaNode } from "../types.js";
import {
  certainSchemas,
  fittingAmong,
  isDeprecated,
  PossibleSchemas,
  schemasOfMember,
  type WrittenValue,
} from "./applicable.js";
import { countOfNames, isUnmentioned, listsProperties, nameMeantBy } from "./undeclared.js";

const FEWEST_STRANGERS = 3;
const SHARE_OF_STRANGERS = 1 / 3;

/**
 * The warnings for data that is valid but probably wrong: a key that the schema does not know, or something that it
 * calls deprecated.
 *
 * One quick walk looks at every branch, and finds the few values that may deserve a warning. Only for those is it
 * worked out which branches the data takes, and a warning is given only if that is certain.
 */
export function adviceOn(node: SchemaNode, value: Json, omissions: Omissions): DataFault[] {
  const faults: DataFault[] = [];
  const visit = (visited: VisitedValue, possible: PossibleSchemas): void => {
    const { value: container } = visited;
    if (visited.parent && possible.mayBeDeprecated) faults.push(...deprecatedUse(visited));
    if (!isContainer(container) || omissions.gaps?.unknown.has(visited.pointer)) return;
    const before = faults.length;
    for (const key of Array.isArray(container) ? container.keys() : Object.keys(container))
      visitMember(visited, key, possible);
    if (faults.length - before >= FEWEST_STRANGERS && visited.parent)
      for (const fault of withoutExpectedStrangers(faults.splice(before), visited, possible))
        faults.push(fault);
  };
  const visitMember = (parent: VisitedValue, key: string | number, possible: PossibleSchemas): void => {
    const below = possible.ofMember(key);
    if (below !== undefined) {
      if (below.mayBeDeprecated || isContainer(memberOf(parent.value, key))) visit(parent.member(key), below);
    } else if (typeof key === "string" && isUnmentioned(key, possible.nodes) && parent.hasListedProperties)
      faults.push(undeclared(parent.member(key), nameMeantBy(key, possible.nodes, parent)));
  };
  const root = new VisitedValue(value, "", undefined, { node, ...omissions });
  visit(root, PossibleSchemas.of([node]));
  const strangers = faults.filter(isStrangerAtTop);
  return isOnlyPartlyDescribed(root, strangers.length)
    ? faults.filter((fault) => !isStrangerAtTop(fault))
    : faults;
}

/** An undeclared key of the outermost object that is like no declared one. */
function isStrangerAtTop({ code, pointer, hint }: DataFault): boolean {
  return code === "undeclared-property" && hint === undefined && pointer.lastIndexOf("/") === 0;
}

/**
 * The schema of an extension names only the keys that it constrains, and leaves the rest to the schema of the whole
 * format. Its data has all that it requires, and much more.
 */
function isOnlyPartlyDescribed(root: VisitedValue, strangers: number): boolean {
  if (strangers < FEWEST_STRANGERS || strangers < Object.keys(root.value ?? {}).length * SHARE_OF_STRANGERS)
    return false;
  return hasAllRequired(root);
}

/** The same holds further down, where an object has more unknown keys than its schema has names. */
function withoutExpectedStrangers(
  faults: DataFault[],
  object: VisitedValue,
  { nodes }: PossibleSchemas,
): DataFault[] {
  const place = object.pointer;
  const others = faults.filter(
    ({ code, pointer, hint }) =>
      code !== "undeclared-property" || hint !== undefined || parentPointer(pointer) !== place,
  );
  const strangers = faults.length - others.length;
  return strangers >= FEWEST_STRANGERS && strangers > countOfNames(nodes) && hasAllRequired(object)
    ? others
    : faults;
}

function hasAllRequired({ certain, value }: VisitedValue): boolean {
  const required = certain.flatMap(requiredBy);
  return required.length > 0 && required.every((name) => memberOf(value, name) !== undefined);
}

export function isAdvice({ code }: Pick<DataFault, "code">): boolean {
  return code === "undeclared-property" || code === "deprecated-used";
}

/** A value inside the data, which works out on first use what surely applies to it. */
class VisitedValue implements WrittenValue {
  #certain: SchemaNode[] | undefined;
  #hasListedProperties: boolean | undefined;

  constructor(
    readonly value: Json,
    readonly key: string | number,
    readonly parent: VisitedValue | undefined,
    private readonly whole: Omissions & { readonly node: SchemaNode },
  ) {}

  get pointer(): string {
    return this.parent ? childPointer(this.parent.pointer, this.key) : "";
  }

  get partial(): boolean | undefined {
    return this.whole.partial;
  }

  get gaps(): Gaps | undefined {
    const { gaps } = this.whole;
    if (gaps === undefined) return undefined;
    const top = this.pointer;
    const inner = (pointer: string): string[] => (isWithin(pointer, top) ? [pointer.slice(top.length)] : []);
    return {
      unknown: new Set([...gaps.unknown].flatMap(inner)),
      open: new Map(
        [...gaps.open].flatMap(([pointer, count]) => inner(pointer).map((each) => [each, count])),
      ),
    };
  }

  /** The schemas that the value is surely given, before any of its own branches is chosen. */
  get given(): SchemaNode[] {
    return this.parent ? schemasOfMember(this.parent.certain, this.key) : [this.whole.node];
  }

  get certain(): SchemaNode[] {
    this.#certain ??= certainSchemas(this.given, this);
    return this.#certain;
  }

  get hasListedProperties(): boolean {
    // Kubernetes gives every resource's `metadata` its keys, whichever of them a schema repeats.
    if (this.key === "metadata" && memberOf(this.parent?.value, "apiVersion") !== undefined) return false;
    this.#hasListedProperties ??= listsProperties(this.given, this);
    return this.#hasListedProperties;
  }

  member(key: string | number): VisitedValue {
    return new VisitedValue(memberOf(this.value, key) as Json, key, this, this.whole);
  }
}

function undeclared({ pointer, key }: VisitedValue, meant: string | undefined): DataFault {
  return {
    code: "undeclared-property",
    pointer,
    atKey: true,
    message: `The schema does not declare the property ${preview(key)}.`,
    ...(meant !== undefined && { hint: `Did you mean "${meant}"?` }),
  };
}

function deprecatedUse(visited: VisitedValue): DataFault[] {
  const { key, value, pointer } = visited;
  const ofProperty = typeof key === "string" ? flatten(visited.given).nodes.find(isDeprecated) : undefined;
  if (ofProperty)
    return [{ ...deprecation(`The property ${preview(key)}`, ofProperty), pointer, atKey: true }];
  if (visited.gaps?.unknown.has("")) return [];
  // In `anyOf: [{const: "coal", deprecated: true}, {type: "string"}]`, "coal" fits both branches, and is deprecated.
  const choices = visited.certain
    .flatMap(alternativesIn)
    .flatMap((branches) => fittingAmong(branches.filter(namesValues), visited));
  const ofValue = [...visited.certain, ...choices].find(isDeprecated);
  const what = isContainer(value) ? "This form of the value" : `The value ${preview(value)}`;
  return ofValue ? [{ ...deprecation(what, ofValue), pointer }] : [];
}

function namesValues(node: SchemaNode): boolean {
  return constraint(node, "const") !== undefined || constraint(node, "enum") !== undefined;
}

function deprecation(what: string, { value }: SchemaNode): Omit<DataFault, "pointer"> {
  const words = textOf(memberOf(value, "deprecationMessage")) ?? textOf(memberOf(value, "description"));
  return {
    code: "deprecated-used",
    message: `${what} is deprecated.`,
    ...(words !== undefined && {
      hint: `The schema says: ${shortened(words.trim().replace(/\s+/g, " "), 200)}`,
    }),
  };
}
