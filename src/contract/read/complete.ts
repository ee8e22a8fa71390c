import { appendTo } from "../../basics/collections.js";
import { isContainer, isJsonObject, type Json, type JsonObject, memberOf } from "../../data/json.js";
import { pointerOf } from "../../data/pointer.js";
import type { Span } from "../../findings/source.js";
import { listOf } from "../../findings/wording.js";
import type { Field, Form } from "../form.js";
import { isStopOf, type Shown, type Stop } from "../outline.js";
import type { Key } from "../place.js";
import { blankOfHeading } from "../shapes/heading.js";
import { blankOfLine } from "../shapes/line.js";
import { blankOfRow } from "../shapes/row.js";
import { describeKeys } from "./collector.js";
import type { Draft } from "./draft.js";

interface Visit {
  readonly keys: readonly Key[];
  readonly form: Form;
  readonly shown: Shown | undefined;
}

/**
 * Adds what the template implies, and reports each required line or section that a return lacks.
 *
 * @returns The required `x-omit` properties, which stand in the value only until the schema has judged it.
 */
export function complete(draft: Draft, { reportsMissing }: { reportsMissing: boolean }): (readonly Key[])[] {
  const completion = new Completion(draft, reportsMissing);
  completion.visitRoot();
  return completion.omitted;
}

class Completion {
  readonly omitted: (readonly Key[])[] = [];

  constructor(
    private readonly draft: Draft,
    private readonly reportsMissing: boolean,
  ) {}

  visitRoot(): void {
    const { collector, outline } = this.draft.reader;
    const root = { keys: [], form: outline.layout.form, shown: outline.shown };
    const isRecord = root.form.allows("object") && !root.shown.isWhole && root.shown.items === undefined;
    const implied = isRecord ? {} : impliedValue(root);
    if (implied !== undefined) collector.imply([], implied, this.draft.start);
    if (collector.value === undefined) this.#reportMissing([], [root]);
    else this.#visit(collector.value, root);
  }

  #visit(value: Json | undefined, { keys, form, shown }: Visit): void {
    if (!isContainer(value)) return;
    const { unknown } = this.draft.reader.collector;
    if (unknown.size > 0 && unknown.has(pointerOf(keys))) return;
    if (isJsonObject(value)) this.#visitObject(value, { keys, form, shown });
    else {
      const items = shown?.isWhole ? undefined : shown?.items;
      for (let index = 0; index < value.length; index++) {
        const item = { keys: [...keys, index], form: form.items, shown: items };
        if (value[index] === undefined) this.#reportMissing(keys, [item]);
        else this.#visit(value[index], item);
      }
    }
  }

  /** Without `shown`, the object was written whole, and only the schema can say what it lacks. */
  #visitObject(object: JsonObject, { keys, form, shown }: Visit): void {
    const parts = shown?.isWhole ? undefined : shown;
    const missing = new Map<Stop | undefined, Visit[]>();
    for (const [name, field] of form.fields) {
      if (typeof memberOf(object, name) === "string") continue;
      const member = { keys: [...keys, name], form: field.form, shown: parts?.members.get(name) };
      if (memberOf(object, name) === undefined && this.#isMissing(member, field, parts !== undefined)) {
        appendTo(missing, member.shown?.stop, member);
      }
      this.#visit(memberOf(object, name), member);
    }
    for (const members of missing.values()) this.#reportMissing(keys, members);
  }

  #isMissing(member: Visit, { form, required }: Field, isLaidOut: boolean): boolean {
    const { reader, start } = this.draft;
    if (form.isOmitted) {
      if (required) this.omitted.push(member.keys);
      return false;
    }
    const isImplied = isLaidOut && (required || (member.shown === undefined && form.constant !== undefined));
    const implied = isImplied ? impliedValue(member) : undefined;
    if (implied !== undefined) reader.collector.imply(member.keys, implied, start);
    return implied === undefined && required && member.shown !== undefined;
  }

  #reportMissing(parent: readonly Key[], members: readonly Visit[]): void {
    const { reader, start } = this.draft;
    const { collector } = reader;
    const stop = members[0]?.shown?.stop;
    const visited = [stop, stop?.table, ...(stop?.sections.toReversed() ?? [])].map(
      (near) => near && reader.visits.get(near),
    );
    const isInItem = parent.some((key) => typeof key === "number");
    const span: Span = (isInItem ? collector.locate(pointerOf(parent)) : visited.find(Boolean)) ?? start;
    for (const { keys } of members) collector.skip(keys, span);
    if (!this.reportsMissing) return;
    const names = listOf(
      members.map(({ keys }) => describeKeys(keys)),
      "and",
    );
    const expected = stop && this.#blankOf(stop);
    collector.faults.push({
      code: "data-invalid",
      span,
      pointer: pointerOf(parent),
      message: `The return lacks ${names}, which ${members.length === 1 ? "is" : "are"} required.`,
      ...(expected && { expected }),
      hint: expected ? `Give it as the template does: ${expected}` : "Give it as the template does.",
    });
  }

  /** The line of the blank that holds a stop, or the heading above it if the return lacks that too. */
  #blankOf(stop: Stop): string | undefined {
    if (isStopOf(stop, "heading")) return blankOfHeading(stop.slot);
    const section = stop.sections.at(-1);
    const lacksSection = section?.loops.length === 0 && !this.draft.reader.visits.has(section);
    if (isStopOf(stop, "line") && !(lacksSection && stop.loops.length > 0)) return blankOfLine(stop.slot);
    if (isStopOf(stop, "row") && isStopOf(stop.table, "table")) return blankOfRow(stop.slot, stop.table.slot);
    if (isStopOf(stop, "table") && !lacksSection) return stop.slot.head[0];
    if (isStopOf(stop, "front-matter")) return "front matter between two lines of ---";
    return section && this.#blankOf(section);
  }
}

/** What a required place is when the return has nothing of it, if the template shows nothing for that value. */
function impliedValue({ form, shown }: Visit): Json | undefined {
  if (shown === undefined && form.constant !== undefined) return form.constant;
  if (shown?.isWhole) return undefined;
  if (form.is("array")) return shown?.items && !shown.marksEmpty ? [] : undefined;
  if (!form.is("object") || form.fields.size === 0) return undefined;
  const needsText = ([name, field]: [string, Field]): boolean => {
    const member = shown?.members.get(name);
    if (!field.required || field.form.isOmitted) return false;
    if (!member) return field.form.constant === undefined;
    return impliedValue({ keys: [], form: field.form, shown: member }) === undefined;
  };
  return [...form.fields].some(needsText) ? undefined : {};
}
