import { isJsonObject, type Json, jsonTypeOf } from "../../data/json.js";
import { childPointer } from "../../data/pointer.js";
import { readData } from "../../data/read.js";
import type { DataFault } from "../../findings/finding.js";

/** How a model writes one value under a provider's schema: as a string of JSON, or in one of these forms. */
export type AnswerForms = "json" | readonly AnswerForm[];

export interface AnswerForm {
  readonly type: string;
  readonly values?: readonly Json[];
  readonly items?: AnswerForms;
  readonly members?: ReadonlyMap<string, AnswerMember>;
}

export interface AnswerMember {
  readonly forms: AnswerForms;
  /** How the answer says that the data lacks it. Undefined if it is always there. */
  readonly absence: "left out" | "null" | undefined;
}

/** Maps an answer back to the contract's data. What fits no form stays as it is, for validation to report. */
export function readAnswer(answer: Json, forms: AnswerForms, pointer: string, faults: DataFault[]): Json {
  if (forms === "json") {
    const document = typeof answer === "string" ? readData(answer, "json").document : undefined;
    if (!document)
      faults.push({ code: "data-syntax", pointer, message: "This must be a string that holds JSON." });
    return document ? document.value : answer;
  }
  const ofType = forms.filter((form) => hasType(answer, form));
  const { values, items, members } =
    (ofType.length > 1 && ofType.find((form) => fits(answer, form))) || ofType[0] || {};
  if (values) return choiceFor(answer, ofType) ?? answer;
  if (items && Array.isArray(answer))
    return answer.map((item, index) => readAnswer(item, items, childPointer(pointer, index), faults));
  if (!members) return answer;
  return Object.fromEntries(
    Object.entries(answer as object).flatMap(([name, value]) => {
      const member = members.get(name);
      if (value === null && member?.absence === "null") return [];
      return [[name, member ? readAnswer(value, member.forms, childPointer(pointer, name), faults) : value]];
    }),
  );
}

function hasType(answer: Json, { type }: AnswerForm): boolean {
  return type === jsonTypeOf(answer) || (type === "number" && jsonTypeOf(answer) === "integer");
}

function fits(answer: Json, form: AnswerForm): boolean {
  const { values, items, members } = form;
  const fitsAny = (value: Json, forms: AnswerForms): boolean =>
    forms === "json" ? typeof value === "string" : forms.some((each) => fits(value, each));
  if (!hasType(answer, form)) return false;
  if (values) return choiceFor(answer, [form]) !== undefined;
  if (items) return (answer as Json[]).every((item) => fitsAny(item, items));
  if (!members || !isJsonObject(answer)) return true;
  return (
    Object.keys(answer).every((name) => members.has(name)) &&
    [...members].every(([name, { forms, absence }]) => {
      if (!Object.hasOwn(answer, name)) return absence === "left out";
      return (answer[name] === null && absence === "null") || fitsAny(answer[name] as Json, forms);
    })
  );
}

/** Anthropic does not promise the letter case of an enum's value, so `Pass` is `pass` if it can be no other. */
function choiceFor(answer: Json, forms: readonly AnswerForm[]): Json | undefined {
  const values = forms.flatMap((form) => form.values ?? [answer]);
  if (values.includes(answer)) return answer;
  const alike = values.filter((value) => String(value).toLowerCase() === String(answer).toLowerCase());
  return alike.length === 1 ? alike[0] : undefined;
}
