export type Severity = "error" | "warning" | "note";

export interface CodeInfo {
  /** What a finding of this code is unless the config, or the place that raises it, says otherwise. */
  readonly severity: Severity | "off";
  readonly raisedWhen: string;
  readonly remedy: string;
}

/** Every finding code. The reference page, the config's `severity` keys and the SARIF rules come from here. */
export const CODES = {
  "schema-invalid": {
    severity: "error",
    raisedWhen:
      "A schema does not parse, breaks its meta-schema, repeats a key or an `$id`, or holds a rule that does not compile.",
    remedy: "Correct the schema at the place shown.",
  },
  "ref-unresolved": {
    severity: "error",
    raisedWhen: "A `$ref` leads nowhere, in an unused definition too.",
    remedy: "Correct the reference, or map its URL to a local folder under `refs` in the config.",
  },
  "unknown-keyword": {
    severity: "warning",
    raisedWhen: "A keyword is a near miss of a real one, or is a constraint that the schema's draft ignores.",
    remedy: "Correct the spelling, or declare a draft that has the keyword.",
  },
  "schema-example-invalid": {
    severity: "error",
    raisedWhen:
      "An `examples` entry fails its schema or rules. Below the root it is a warning unless a marker uses it.",
    remedy: "Correct the example, or the schema if the example is right.",
  },
  "marker-invalid": {
    severity: "error",
    raisedWhen: "A marker has an unknown kind or option, no fence after it, an unclosed fence, or no `end`.",
    remedy: "Correct the marker or close its block.",
  },
  "target-unknown": {
    severity: "error",
    raisedWhen: "The schema, pointer, example or variant of a marker or binding is missing or ambiguous.",
    remedy: "Name one that exists, by its path if its short name fits two files.",
  },
  "example-drift": {
    severity: "error",
    raisedWhen: "An `example` block differs from the schema's example. Raised once per differing value.",
    remedy: "Run `schemark generate`, or change the example in the schema if the doc is right.",
  },
  "template-drift": {
    severity: "error",
    raisedWhen: "A `template` block differs from the blank template.",
    remedy: "Run `schemark generate`.",
  },
  "block-drift": {
    severity: "error",
    raisedWhen: "Any other generated block differs from what its schema gives.",
    remedy: "Run `schemark generate`.",
  },
  "example-unlisted": {
    severity: "error",
    raisedWhen:
      "An unmarked block names its schema, or copies a template, but is none of that schema's examples.",
    remedy: "Add it to the schema's `examples`, or mark it `example`, `template` or `check`.",
  },
  "stale-version": {
    severity: "error",
    raisedWhen: "An unmarked block carries a schema's identity with another version.",
    remedy: "Update the block, or mark it `ignore` if it shows an old version on purpose.",
  },
  "block-unchecked": {
    severity: "off",
    raisedWhen: "Nothing ties a JSON or YAML fence to a schema.",
    remedy: "Run `schemark adopt`, or mark the fence `check` or `ignore`.",
  },
  "binding-unused": {
    severity: "warning",
    raisedWhen: "A binding in the config fits no block.",
    remedy: "Correct its `docs`, `info` or `within`, or remove it.",
  },
  "example-unshown": {
    severity: "warning",
    raisedWhen: "The docs embed some of a target's examples but not this one.",
    remedy: "Add an `example` marker that picks it, or use `example-list`.",
  },
  "data-syntax": {
    severity: "error",
    raisedWhen: "A block, a data file or a return's front matter does not parse.",
    remedy: "Correct the syntax at the place shown.",
  },
  "data-invalid": {
    severity: "error",
    raisedWhen: "A block, a data file or a return fails its schema.",
    remedy: "Correct the value at the place shown.",
  },
  "rule-failed": {
    severity: "error",
    raisedWhen: "A value passes its schema but fails one of its `x-rules`.",
    remedy: "Correct the values that the rule's message names.",
  },
  "data-not-invalid": {
    severity: "error",
    raisedWhen: "A block marked `invalid` is valid, or has no fault at the pointer given.",
    remedy: "Make the block wrong again, or take `invalid` off its marker.",
  },
  "template-invalid": {
    severity: "error",
    raisedWhen:
      "A template has bad syntax, a path that the schema lacks, or two values with nothing between them.",
    remedy: "Correct the template at the place shown.",
  },
  "template-incomplete": {
    severity: "error",
    raisedWhen: "A template never shows a property, so a round trip would lose it.",
    remedy: "Show the property in the template, or mark it `x-omit` in the schema.",
  },
  "format-lint": {
    severity: "warning",
    raisedWhen: "The template of a schema with `x-lint` breaks a convention of structured returns.",
    remedy: "Change the template as the message says.",
  },
  "render-lossy": {
    severity: "error",
    raisedWhen: "A value is valid, but the template cannot show all of it.",
    remedy: "Declare the property in the schema and show it in the template, or remove it from the data.",
  },
  "return-missing": {
    severity: "error",
    raisedWhen: "A text holds no return.",
    remedy: "Start the return with the template's first heading.",
  },
  "return-ambiguous": {
    severity: "error",
    raisedWhen: "A text holds two returns, or gives one field two different values.",
    remedy: "Keep one.",
  },
  "return-repaired": {
    severity: "note",
    raisedWhen:
      "A return strays from the template's form but its meaning is clear. An error under `--strict`.",
    remedy: "Follow the template exactly.",
  },
  "rule-skipped": {
    severity: "note",
    raisedWhen: "A rule needs `context` and none was given. An error under `--strict`.",
    remedy: "Pass `--context FILE`.",
  },
  "route-missing": {
    severity: "error",
    raisedWhen: "None of a schema's `x-routes` holds for a value or for one of its examples.",
    remedy: "Add a route for the case, or end the list with one whose `when` is `true`.",
  },
  "generated-stale": {
    severity: "error",
    raisedWhen: "A generated file is missing, differs or has lost its schema.",
    remedy: "Run `schemark generate`.",
  },
  "version-not-bumped": {
    severity: "error",
    raisedWhen: "With `--base`, a schema's version rose less than its change demands. A warning for a patch.",
    remedy: "Run `schemark bump`.",
  },
  "link-broken": {
    severity: "warning",
    raisedWhen: "The site finds a link, anchor or image that leads nowhere.",
    remedy: "Correct or remove the link.",
  },
  "nothing-checked": {
    severity: "error",
    raisedWhen: "A whole-project `verify` checked no block at all.",
    remedy: "Run `schemark adopt`, add a marker, or correct `docs` in the config.",
  },
  "limit-exceeded": {
    severity: "error",
    raisedWhen:
      "A file is over 16 MiB, nesting is over 256 deep, or a YAML alias, pattern or rule runs away.",
    remedy: "Split or simplify the input, or exclude the file in the config.",
  },
  "file-unreadable": {
    severity: "error",
    raisedWhen: "A doc or template cannot be read as text, or is a link that leaves the project.",
    remedy: "Save it as UTF-8, or exclude it in the config.",
  },
  "write-refused": {
    severity: "error",
    raisedWhen:
      "A write would replace a file that Schemark did not write, or one that changed during the run.",
    remedy: "Move the file out of the way, or run the command again.",
  },
} as const satisfies Record<string, CodeInfo>;

export type Code = keyof typeof CODES;
