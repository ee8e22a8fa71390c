import type { Finding } from "../../findings/finding.js";
import type { Form } from "../form.js";
import type { Outline, Shown } from "../outline.js";
import type { Template } from "./tokens.js";

/** A `template-incomplete` for each property that a round trip through the template would lose. */
export function checkCoverage(outline: Outline, template: Template): Finding[] {
  const { form, variant } = outline.layout;
  const owner = variant === undefined ? "The template" : `The template of the variant "${variant}"`;
  return unshown(form, outline.shown, "").map(({ name, near }) => {
    const message = `${owner} never shows ${name || "the value"}, so a round trip would lose it.`;
    return template.findingAt(near.stop?.slot.origin, { code: "template-incomplete", message });
  });
}

/** The names of the places that are not shown, each with the nearest that is. */
function unshown(form: Form, shown: Shown, name: string): { name: string; near: Shown }[] {
  if (shown.isWhole) return [];
  if (shown.items) return unshown(form.items, shown.items, `${name}[]`);
  if (form.fields.size === 0) {
    return form.constant === undefined ? [{ name: form.is("array") ? `${name}[]` : name, near: shown }] : [];
  }
  return [...form.fields].flatMap(([key, field]) => {
    const member = shown.members.get(key);
    const path = name === "" ? key : `${name}.${key}`;
    if (isImplied(field.form, field.required, [])) return [];
    return member ? unshown(field.form, member, path) : [{ name: path, near: shown }];
  });
}

/** Whether there is nothing to show: the property is left out on purpose, or can have only one value. */
function isImplied(form: Form, isRequired: boolean, above: readonly Form[]): boolean {
  if (form.isOmitted || form.constant !== undefined || form.types?.size === 0) return true;
  if (!isRequired || !form.is("object") || form.isMap || above.includes(form)) return false;
  return [...form.fields.values()].every((field) => isImplied(field.form, field.required, [...above, form]));
}
