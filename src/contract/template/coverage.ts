import type { Finding } from "../../findings/finding.js";
import type { Form } from "../form.js";
import type { Outline, Shown } from "../outline.js";
import type { Template } from "./tokens.js";

/** A `template-incomplete` for each property that a round trip through the template would lose. */
export function checkCoverage(outline: Outline, template: Template): Finding[] {
  const { form, variant } = outline.layout;
  const findings: Finding[] = [];
  const report = (name: string, near: Shown): void => {
    const owner = variant === undefined ? "The template" : `The template of the variant "${variant}"`;
    const message = `${owner} never shows ${name || "the value"}, so a round trip would lose it.`;
    findings.push(template.findingAt(near.stop?.slot.origin, { code: "template-incomplete", message }));
  };
  const visit = (place: Form, shown: Shown, name: string): void => {
    if (shown.isWhole) return;
    if (shown.items) visit(place.items, shown.items, `${name}[]`);
    else if (place.fields.size === 0 && place.constant === undefined)
      report(place.is("array") ? `the items of ${name}` : name, shown);
    for (const [key, field] of place.fields) {
      const member = shown.members.get(key);
      const path = name === "" ? key : `${name}.${key}`;
      if (member && !field.form.isOmitted) visit(field.form, member, path);
      else if (!isImplied(field.form, field.required, [])) report(path, shown);
    }
  };
  visit(form, outline.shown, "");
  return findings;
}

/** Whether there is nothing to show: the property is left out on purpose, or can have only one value. */
function isImplied(form: Form, isRequired: boolean, above: readonly Form[]): boolean {
  if (form.isOmitted || form.constant !== undefined || form.types?.size === 0) return true;
  if (!isRequired || !form.is("object") || form.isMap || above.includes(form)) return false;
  return [...form.fields.values()].every((field) => isImplied(field.form, field.required, [...above, form]));
}
