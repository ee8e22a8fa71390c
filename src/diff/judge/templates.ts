import type { Codec } from "../../contract/types.js";
import { type Json, jsonEquals } from "../../data/json.js";
import { examplesOf } from "../../schema/examples.js";
import { code } from "../compare/label.js";
import { type Both, both, type Change, type Direction, ROLES, SIDES } from "../types.js";
import type { Universe } from "../view/universe.js";
import { firstOf } from "../witness/first-of.js";
import { Sampler } from "../witness/sampler.js";
import { isValidWithRules } from "../witness/valid.js";
import { variationsOf } from "../witness/variations.js";
import { changeAt, SIDE_WORDS } from "./change.js";

/** Tried beside the examples, since those seldom show every optional property. */
const MAX_BUILT_VALUES = 40;

interface SampleDocument {
  readonly title: string;
  readonly values: Both<Json>;
}

/** Markdown that one version wrote has to be read by the other as the same data. */
export function judgeTemplates(
  universe: Universe,
  codecs: Both<Codec>,
  directions: readonly Direction[],
): Change[] {
  const { roots, versions } = universe;
  let isRestyled = false;
  for (const direction of directions) {
    const { writer, reader } = ROLES[direction];
    for (const { title, values } of specimensOf(universe, direction)) {
      const { text } = codecs[writer].render(values[writer]);
      if (text === undefined) continue;
      const markdown = versions.textWithVersionOf(reader, text);
      if (codecs[reader].render(values[reader]).text === markdown) continue;
      isRestyled = true;
      const meant = codecs[writer].parse(text).document?.value;
      if (meant === undefined) continue;
      const fault = misreading(codecs[reader], markdown, versions.withVersionOf(reader, meant));
      if (fault === undefined) continue;
      const message = `The ${SIDE_WORDS[reader]} template cannot read the ${SIDE_WORDS[writer]} Markdown of ${title}: ${fault}`;
      return [changeAt(universe, roots.after, { impact: "breaking", message, direction })];
    }
  }
  const message = "The Markdown is laid out differently, and what was written before is still read.";
  return isRestyled ? [changeAt(universe, roots.after, { impact: "compatible", message })] : [];
}

/** Values that both versions accept; any other is judged as a change to the schema. */
function specimensOf(universe: Universe, direction: Direction): SampleDocument[] {
  const { roots, versions } = universe;
  const root = roots[ROLES[direction].writer];
  const examples = examplesOf(root).map(({ name, index, value }) => ({
    title: name === undefined ? `example ${index}` : `the example ${code(name)}`,
    value: versions.withVersionOf("before", value),
  }));
  const built = firstOf(
    variationsOf(new Sampler(), universe.of([root]), examples[0]?.value),
    MAX_BUILT_VALUES,
  );
  return [...examples, ...[...built].map((value) => ({ title: "a valid document", value }))]
    .map(({ title, value }) => ({ title, values: both((side) => versions.withVersionOf(side, value)) }))
    .filter(({ values }) => SIDES.every((side) => isValidWithRules(roots[side], values[side])));
}

function misreading(codec: Codec, markdown: string, meant: Json): string | undefined {
  const { document, faults } = codec.parse(markdown);
  if (document) return jsonEquals(document.value, meant) ? undefined : "it is read as other data.";
  const fault = faults.find(({ code }) => code !== "return-repaired" && code !== "rule-skipped");
  return fault?.message ?? "it does not parse.";
}
