import { appendTo } from "../../basics/collections.js";
import { isContainer, isJsonObject, type Json, type JsonObject, memberOf } from "../../data/json.js";
import { pointerOf } from "../../data/pointer.js";
import type { Span } from "../../findings/source.js";
import { listOf } from "../../findings/wording.js";
import { blankOfHeading } from "../elements/heading.js";
import { blankOfLine } from "../elements/line.js";
import { blankOfRow } from "../elements/row.js";
import { isSlotOf, type ShownData, type Slot } from "../template/compiled-template.js";
import type { DataKey, PathCondition } from "../template/data-path.js";
import type { FieldProperty, FieldSchema } from "../template/field-schema.js";
import type { ParseCandidate } from "./candidate.js";
import { describeKeys } from "./messages.js";

interface ValueToComplete {
  readonly keys: readonly DataKey[];
  readonly schema: FieldSchema;
  readonly shown: ShownData | undefined;
}

/**
 * Adds the values that the return implies, such as a `const` or an empty list. Reports each required value that
 * is still missing, with the line of the template that would give it.
 *
 * @returns The keys of required `x-omit` properties. The caller must keep validation from asking for them.
 */
export function complete(
  candidate: ParseCandidate,
  { reportsMissing }: { reportsMissing: boolean },
): (readonly DataKey[])[] {
  const completion = new Completion(candidate, reportsMissing);
  completion.visitRoot();
  return completion.omitted;
}

class Completion {
  readonly omitted: (readonly DataKey[])[] = [];

  constructor(
    private readonly candidate: ParseCandidate,
    private readonly reportsMissing: boolean,
  ) {}

  visitRoot(): void {
    const { collector, template } = this.candidate.parser;
    const root = { keys: [], schema: template.schema, shown: template.shown };
    const isRecord = root.schema.allows("object") && !root.shown.isWhole && root.shown.items === undefined;
    const implied = isRecord ? {} : impliedValue(root);
    if (implied !== undefined) collector.imply([], implied, this.candidate.start);
    if (collector.value === undefined) this.#reportMissing([], [root]);
    else this.#visit(collector.value, root);
  }

  #visit(value: Json | undefined, { keys, schema, shown }: ValueToComplete): void {
    if (!isContainer(value)) return;
    const { unknown } = this.candidate.parser.collector;
    if (unknown.size > 0 && unknown.has(pointerOf(keys))) return;
    if (isJsonObject(value)) this.#visitObject(value, { keys, schema, shown });
    else {
      const items = shown?.isWhole ? undefined : shown?.items;
      for (let index = 0; index < value.length; index++) {
        const item = { keys: [...keys, index], schema: schema.items, shown: items };
        if (value[index] === undefined) this.#reportMissing(keys, [item]);
        else this.#visit(value[index], item);
      }
    }
  }

  /** An object that was written as JSON has no lines of its own. Validation reports what it lacks. */
  #visitObject(object: JsonObject, { keys, schema, shown }: ValueToComplete): void {
    const parts = shown?.isWhole ? undefined : shown;
    const missing = new Map<Slot | undefined, ValueToComplete[]>();
    for (const [name, property] of schema.properties) {
      if (typeof memberOf(object, name) === "string") continue;
      const member = { keys: [...keys, name], schema: property.schema, shown: parts?.members.get(name) };
      if (memberOf(object, name) === undefined && this.#isMissing(member, property, parts !== undefined)) {
        appendTo(missing, member.shown?.slot, member);
      }
      this.#visit(memberOf(object, name), member);
    }
    for (const members of missing.values()) this.#reportMissing(keys, members);
  }

  #isMissing(member: ValueToComplete, { schema, required }: FieldProperty, hasOwnLines: boolean): boolean {
    const { parser, start } = this.candidate;
    if (schema.isOmitted) {
      if (required) this.omitted.push(member.keys);
      return false;
    }
    const isImplied =
      hasOwnLines && (required || (member.shown === undefined && schema.constant !== undefined));
    const implied = isImplied ? impliedValue(member) : undefined;
    if (implied !== undefined) parser.collector.imply(member.keys, implied, start);
    return implied === undefined && required && member.shown !== undefined;
  }

  #reportMissing(parent: readonly DataKey[], members: readonly ValueToComplete[]): void {
    const { parser, start } = this.candidate;
    const { collector } = parser;
    const slot = members[0]?.shown?.slot;
    const visited = [slot, slot?.table, ...(slot?.sections.toReversed() ?? [])].map(
      (near) => near && parser.visits.get(near),
    );
    const isInItem = parent.some((key) => typeof key === "number");
    const span: Span = (isInItem ? collector.locate(pointerOf(parent)) : visited.find(Boolean)) ?? start;
    for (const { keys } of members) collector.skip(keys, span);
    if (!this.reportsMissing) return;
    const names = listOf(
      members.map(({ keys }) => describeKeys(keys)),
      "and",
    );
    const expected = slot && this.#blankOf(slot);
    collector.faults.push({
      code: "data-invalid",
      span,
      pointer: pointerOf(parent),
      message: `The return lacks ${names}, which ${members.length === 1 ? "is" : "are"} required.`,
      ...(expected && { expected }),
      hint: expected ? `Give it as the template does: ${expected}` : "Give it as the template does.",
    });
  }

  /** What to add for a missing slot: its line in the blank, or its heading if the whole section is missing. */
  #blankOf(slot: Slot): string | undefined {
    if (isSlotOf(slot, "heading")) return blankOfHeading(slot.element);
    const section = slot.sections.at(-1);
    const lacksSection = section?.loops.length === 0 && !this.candidate.parser.visits.has(section);
    if (isSlotOf(slot, "line") && !(lacksSection && slot.loops.length > 0)) return blankOfLine(slot.element);
    if (isSlotOf(slot, "row") && isSlotOf(slot.table, "table"))
      return blankOfRow(slot.element, slot.table.element);
    if (isSlotOf(slot, "table") && !lacksSection) return slot.element.head[0];
    if (isSlotOf(slot, "front-matter")) return "front matter between two lines of ---";
    return section && this.#blankOf(section);
  }
}

/**
 * Whether silence means the schema's `default`. It does for `[]` if the list stands in an `{{#if list}}`, and for a value that the template prints only
 * `{{#unless (eq value DEFAULT)}}`. For any other value, using the default would be a guess.
 */
function isLeftOutAsDefault(schema: FieldSchema, shown: ShownData | undefined): boolean {
  const value = schema.keyword("default");
  if (Array.isArray(value))
    return value.length === 0 && shown?.slot?.conditions.some(({ path }) => path.schema === schema) === true;
  const isOtherwise = ({ path, state, equals }: PathCondition): boolean =>
    path.schema === schema && state === "absent" && equals === value;
  return value !== undefined && shown?.slot?.conditions.some(isOtherwise) === true;
}

/**
 * The value that "no text" stands for: a `const`, `[]` for a list that prints nothing when empty, or `{}` for
 * an object that needs no text. Undefined if the return has to give the value.
 */
function impliedValue({ schema, shown }: ValueToComplete): Json | undefined {
  if (shown === undefined && schema.constant !== undefined) return schema.constant;
  if (isLeftOutAsDefault(schema, shown)) return structuredClone(schema.keyword("default"));
  if (shown?.isWhole) return undefined;
  if (schema.is("array")) return shown?.items && !shown.marksEmpty ? [] : undefined;
  if (!schema.is("object") || schema.properties.size === 0) return undefined;
  const needsText = ([name, property]: [string, FieldProperty]): boolean => {
    const member = shown?.members.get(name);
    if (!property.required || property.schema.isOmitted) return false;
    if (!member) return property.schema.constant === undefined;
    return impliedValue({ keys: [], schema: property.schema, shown: member }) === undefined;
  };
  return [...schema.properties].some(needsText) ? undefined : {};
}
