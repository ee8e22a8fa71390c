import { createCodec } from "../../contract/codec.js";
import type { TemplateSet } from "../../contract/types.js";
import type { Source } from "../../findings/source.js";
import { entryOf } from "../../schema/entries.js";
import type { SchemaNode } from "../../schema/types.js";
import type { Output } from "../output.js";
import type { ExampleForms } from "../schema/samples.js";
import type { SiteSchema } from "../types.js";
import type { PlaygroundKit, PlaygroundTemplates } from "./types.js";

const HAS_EXPRESSIONS = /x-(rules|routes)/;
const READS_CONTEXT = /\bcontext(\.\w|\[|\))/;

export function kitFor(
  { root, sources, templates }: SiteSchema,
  samples: readonly ExampleForms[],
  refs: PlaygroundKit["refs"],
  output: Output,
): PlaygroundKit {
  const { registry } = root.document;
  return {
    file: root.document.file,
    key: entryOf(root)?.key || undefined,
    draft: root.draft,
    refs,
    schemas: sources.map(({ file = "", text }) => ({
      file,
      href: output.publish(file, text),
      isDeclared: registry.declares(file),
    })),
    templates: templates && templatesUsed(root, templates),
    samples: samples.map(({ name, json, markdown }) => ({ name, json, markdown })),
    usesContext: sources.some(({ text }) => HAS_EXPRESSIONS.test(text) && READS_CONTEXT.test(text)),
  };
}

/** A `TemplateSet` cannot list its files. So check the templates, and record each file that the check reads. */
function templatesUsed(root: SchemaNode, templates: TemplateSet): PlaygroundTemplates {
  const variants = new Map<string, string>();
  const partials = new Map<string, string>();
  const noted = (
    texts: Map<string, string>,
    name: string,
    source: Source | undefined,
  ): Source | undefined => {
    if (source !== undefined) texts.set(name, source.text);
    return source;
  };
  createCodec(root, {
    ...templates,
    variant: (name) => noted(variants, name, templates.variant(name)),
    partial: (name) => noted(partials, name, templates.partial(name)),
  }).check();
  return { main: templates.main?.text, variants: [...variants], partials: [...partials] };
}
