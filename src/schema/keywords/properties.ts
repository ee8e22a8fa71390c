import { isJsonObject, memberOf, stringsIn } from "../../data/json.js";
import { nearest } from "../../findings/nearest.js";
import type { Evaluator, PrepareCheck } from "../evaluate/check.js";
import type { FailureWording, KeywordFailure, SchemaOutcome } from "../evaluate/outcome.js";
import { keywordNode } from "../load/dialect.js";
import { quoted, within } from "../report/words.js";
import { entriesOf, keysOf } from "../walk.js";
import { usablePattern } from "./patterns.js";
import { unknownProperty } from "./unwanted.js";

export const prepareRequired: PrepareCheck = ({ required }) => {
  if (required === undefined) return undefined;
  const names = stringsIn(required);
  return (outcome) => requireNames(outcome, names);
};

/** @param cause The property whose presence makes them required. */
export function requireNames(outcome: SchemaOutcome, names: readonly string[], cause?: string): void {
  const { place } = outcome;
  if (!isJsonObject(place.value)) return;
  for (const name of names) {
    if (Object.hasOwn(place.value, name)) continue;
    if (place.isOpen) outcome.markUnknown();
    else outcome.fail(missingProperty(outcome, name, cause));
  }
}

function missingProperty(
  { place, node }: SchemaOutcome,
  name: string,
  cause: string | undefined,
): KeywordFailure {
  const explain = (): FailureWording => {
    const declared = memberOf(node.value, "properties");
    const undeclared = place
      .keys()
      .map(String)
      .filter((key) => memberOf(declared, key) === undefined);
    const slip = nearest(name, undeclared);
    const reason = cause === undefined ? "" : `, and ${quoted(cause)} needs it`;
    return {
      message: `The required property ${quoted(name)} is missing${within(place, "from")}${reason}.`,
      expected: `a property ${quoted(name)}`,
      hint:
        slip === undefined
          ? `Add ${quoted(name)}.`
          : `Add ${quoted(name)}, or rename ${quoted(slip)} if that is meant.`,
    };
  };
  return { place, missing: name, explain };
}

/** `properties`, `patternProperties` and `additionalProperties`, which divide the keys between them. */
export const prepareProperties: PrepareCheck = (
  { properties, patternProperties, additionalProperties },
  node,
) => {
  if ((properties ?? patternProperties ?? additionalProperties) === undefined) return undefined;
  const named = new Map(entriesOf(keywordNode(node, "properties")));
  const patterned = entriesOf(keywordNode(node, "patternProperties")).flatMap(([written, schema]) => {
    const pattern = usablePattern(written);
    return pattern ? { pattern, schema } : [];
  });
  const rest = keywordNode(node, "additionalProperties");
  const constrainsAnyKey = patterned.length > 0 || (rest !== undefined && rest.value !== true);

  function judgeMember(outcome: SchemaOutcome, key: string, evaluator: Evaluator): void {
    const own = named.get(key);
    if (own) outcome.require(evaluator.apply(outcome, own, outcome.place.child(key)));
    if (own && patterned.length === 0) return;
    const schemas = patterned.filter(({ pattern }) => pattern.test(key)).map(({ schema }) => schema);
    const isAdditional = !own && schemas.length === 0;
    if (isAdditional && rest?.value === false) {
      outcome.fail(unknownProperty(outcome.place, key, () => keysOf(node.child("properties"))));
    } else if (isAdditional && rest) schemas.push(rest);
    for (const schema of schemas) outcome.require(evaluator.apply(outcome, schema, outcome.place.child(key)));
  }

  return (outcome, evaluator) => {
    const { value, isOpen } = outcome.place;
    if (!isJsonObject(value)) return;
    for (const key of Object.keys(value)) {
      judgeMember(outcome, key, evaluator);
      if (evaluator.isDone(outcome)) return;
    }
    // A property that was left out could be one that fails.
    if (isOpen && (constrainsAnyKey || [...named.keys()].some((name) => !Object.hasOwn(value, name))))
      outcome.markUnknown();
  };
};

export const preparePropertyNames: PrepareCheck = (_, node) => {
  const schema = keywordNode(node, "propertyNames");
  if (!schema) return undefined;
  return (outcome, evaluator) => {
    const { place } = outcome;
    if (!isJsonObject(place.value)) return;
    for (const key of Object.keys(place.value))
      outcome.require(evaluator.apply(outcome, schema, place.nameOf(key)));
    if (place.isOpen) outcome.markUnknown();
  };
};
