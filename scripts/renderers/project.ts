/* A schema whose texts each trouble some generator, and a doc that shows it. */

export const TITLE = "Lantern <v2> & *more*";

const PATTERN = "^(oil|gas)$";
const DESCRIPTIONS = [
  "Lit when wind < 5 & rain > 0",
  "Greets {{name}} by name",
  "Uses {{< lamp >}} and {plain}",
];
// biome-ignore lint/suspicious/noTemplateCurlyInString: it is a workflow's expression, shown as text.
const DEFAULTS = ["${{ secrets.WICK }}", "{{< glow >}}", "{{% unclosed"];

/** What every page must show, character for character. */
export const TEXTS = [PATTERN, ...DESCRIPTIONS, ...DEFAULTS];

export const SCHEMA = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  title: TITLE,
  type: "object",
  required: ["fuel"],
  properties: {
    fuel: { type: "string", pattern: PATTERN },
    ...Object.fromEntries(
      DESCRIPTIONS.map((description, index) => [
        `label${index}`,
        { type: "string", description, default: DEFAULTS[index] },
      ]),
    ),
    glass: { $ref: "#/$defs/glass" },
  },
  $defs: { glass: { title: "2nd glass.pane (é)", type: "object", properties: { tint: { type: "string" } } } },
  examples: [{ fuel: "oil", label0: DEFAULTS[0], label1: DEFAULTS[1], label2: DEFAULTS[2] }],
};

export const GUIDE = `---
title: Lanterns
---

A lantern:
\`\`\`json
{ "fuel": "gas", "label0": "a", "glass": { "tint": "red" } }
\`\`\`

[//]: # (schemark:fields lantern)

[//]: # (schemark:end)
`;
