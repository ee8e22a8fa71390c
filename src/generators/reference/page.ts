import { memberOf } from "../../data/json.js";
import { anchorOf } from "../../markdown/anchor.js";
import { codeSpan } from "../../markdown/escape.js";
import { entryOf, isWholeSchema } from "../../schema/entries.js";
import { examplesOf } from "../../schema/examples.js";
import { flatten } from "../../schema/shape/nodes.js";
import type { Shape } from "../../schema/shape.js";
import { shapeOf } from "../../schema/shape-of.js";
import { shortName } from "../../schema/target.js";
import type { Example, HttpBody, SchemaNode } from "../../schema/types.js";
import { versionOf } from "../../schema/version.js";
import { casesOf, isChoiceOfProperties, isLinked } from "../cases.js";
import {
  aliasedBy,
  definitionsIn,
  holdsOnlyDefinitions,
  ownAnnotation,
  titleAsName,
} from "../definitions.js";
import { frozenVersionOf } from "../names.js";
import { inCases } from "./case-sections.js";
import { constraintsInWords } from "./constraints.js";
import { fieldsOf } from "./fields.js";
import { type CaseSection, fieldsIn, type Page, type Section, type Variant } from "./model.js";
import { placedRoutes, placedRules } from "./rules.js";
import { nameOfDefinition, typeWords } from "./type-words.js";

/** The anchors of the headings that stand above a page's definitions. */
const FIXED_ANCHORS = ["rules", "routes", "rules-and-routes", "definitions"];

const ONLY_A_VERSION = /^v?\d+([._-]\d+)*(-\w[\w.]*)?$/;

/** A page for each root. A definition is shown on its own file's page if that is one of them, else where it is used. */
export function pagesOf(roots: readonly SchemaNode[]): Page[] {
  const shown = new Set(roots.flatMap((root) => [root, ...definitionsIn(root)]));
  return roots.map((root) => pageOf(root, shown));
}

function pageOf(root: SchemaNode, shown: ReadonlySet<SchemaNode>): Page {
  const headings = new Headings();
  const own = definitionsIn(root);
  const first = sectionOf(root, headings.claim(titleOf(root)));
  const nodes = new Set(own);
  const definitions: Section[] = [];
  const addUsedBy = (section: Section): void => {
    for (const node of definitionsUsedBy(section)) if (!shown.has(node)) nodes.add(node);
  };
  addUsedBy(first);
  for (const node of nodes) {
    const section = sectionOf(node, headings.claim(nameOfDefinition(node)));
    definitions.push(section);
    addUsedBy(section);
  }
  return {
    file: root.document.file,
    id: textAt(root, root.draft === "04" ? "id" : "$id"),
    version: versionOf(root),
    root: first,
    definitions,
    rules: placedRules(root, own),
    routes: placedRoutes(root),
    examples: examplesToShow(root),
  };
}

/** In a plain JSON Schema `example` is only an annotation, but a reader wants to see it. */
function examplesToShow(root: SchemaNode): Example[] {
  const [examples, node] = [examplesOf(root), root.child("example")];
  return examples.length === 0 && node ? [{ index: 0, value: node.value, node }] : examples;
}

/** "The body of the `201` response to `POST /kilns`." */
export function bodyInWords({ role, method, path, status, isCallback }: HttpBody): string {
  const operation = isCallback ? `the webhook ${codeSpan(path)}` : codeSpan(`${method} ${path}`);
  return `The body of ${role === "request" ? "a request" : `the ${codeSpan(status ?? "")} response`} to ${operation}.`;
}

function sectionOf(node: SchemaNode, heading: Pick<Section, "title" | "anchor">): Section {
  const shape = shapeOf(node);
  const isAlias = aliasedBy(shape) !== undefined;
  const parted = isAlias ? undefined : inCases(shape);
  const http = entryOf(node)?.http;
  const written = ownAnnotation(shape, "description");
  const description = http
    ? [bodyInWords(http), written].filter((text) => typeof text === "string").join("\n\n")
    : written;
  const longTitle =
    !isWholeSchema(node) && titleAsName(node) === undefined ? textAt(node, "title") : undefined;
  return {
    node,
    ...heading,
    description: typeof description === "string" ? description : longTitle,
    deprecated: shape.keyword("deprecated") === true,
    type: holdsOnlyDefinitions(node) ? [] : typeWords(shape),
    choices: shape.choices ?? [],
    ...(parted ?? { constraints: constraintsInWords(shape), fields: fieldsOf(shape, false), cases: [] }),
    casesLead: parted === undefined ? "" : leadOf(shape),
    variants: isAlias ? [] : variantsOf(shape, parted?.cases ?? []),
    includes: [
      shape,
      ...casesOf(shape)
        .filter((one) => !isLinked(one))
        .map(({ own }) => own),
    ].flatMap(includedBy),
  };
}

function includedBy({ nodes }: Shape): SchemaNode[] {
  const inherited = new Set(flatten(nodes.flatMap((node) => node.referenced() ?? [])).nodes);
  return nodes.filter((node) => !inherited.has(node)).flatMap((node) => node.referenced() ?? []);
}

function leadOf({ splits }: Shape): string {
  const [keyword, ...others] = splits
    .filter((split) => !isChoiceOfProperties(split))
    .map((split) => split.keyword);
  if (others.length > 0 || (keyword !== "oneOf" && keyword !== "anyOf"))
    return "Each case that applies adds its own demands.";
  return `A value must fit ${keyword === "oneOf" ? "exactly" : "at least"} one variant.`;
}

function variantsOf(shape: Shape, sections: readonly CaseSection[]): Variant[] {
  const shown = new Set(sections.map(({ condition }) => condition));
  const variants = casesOf(shape).flatMap(({ parent, branch, own, condition }) => {
    if (parent !== undefined || branch === undefined || isChoiceOfProperties(branch.split)) return [];
    const { name, definition, when } = branch;
    const deprecated = own.keyword("deprecated") === true;
    const { description } = own;
    return { name: { text: name, definition }, when, description, deprecated, hasCase: shown.has(condition) };
  });
  // A union of definitions with no tag needs no table of variants: its type already says "A or B".
  const addsToType = variants.some(
    ({ name, when, description, deprecated }) =>
      (when ?? description) !== undefined ||
      deprecated ||
      name.definition === undefined ||
      name.text !== nameOfDefinition(name.definition),
  );
  // A number says nothing that the case's own section does not.
  const isOnlyNumbered = variants.every(
    ({ name, when, description, hasCase }, index) =>
      name.text === String(index + 1) && when === undefined && (hasCase || description === undefined),
  );
  return variants.length > 1 && addsToType && !isOnlyNumbered ? variants : [];
}

function definitionsUsedBy(section: Section): SchemaNode[] {
  const parts = [
    ...section.type,
    ...fieldsIn(section).flatMap((field) => field.type),
    ...section.variants.map((variant) => variant.name),
  ];
  return parts.flatMap((part) => part.definition ?? []);
}

function titleOf(root: SchemaNode): string {
  const { file, registry } = root.document;
  const name = entryOf(root)?.key || (registry.families.memberAt(file)?.family.name ?? shortName(file));
  const written = entryOf(root)?.http ? undefined : textAt(root, "title");
  const title = written?.replace(/\s+/g, " ") ?? withFolder(name, file).normalize();
  const version = frozenVersionOf(root.document);
  return version === undefined || title.includes(version) ? title : `${title} ${version}`;
}

/** A file that is named for its version takes its folder's name too: `KilnFired/1.0.0.json` is "KilnFired 1.0.0". */
function withFolder(name: string, file: string): string {
  const folder = file.split("/").at(-2);
  return folder !== undefined && ONLY_A_VERSION.test(name) ? `${folder} ${name}` : name;
}

function textAt(node: SchemaNode, keyword: string): string | undefined {
  const value = memberOf(node.value, keyword);
  return (typeof value === "string" && value.trim()) || undefined;
}

/** Gives each heading its own anchor, since sites number repeated headings in different ways. */
class Headings {
  /** For each anchor in use, the last number tried after it. */
  readonly #taken = new Map(FIXED_ANCHORS.map((anchor) => [anchor, 1]));
  #isFirst = true;

  claim(wanted: string): { title: string; anchor: string } {
    let title = wanted;
    let count = this.#taken.get(anchorOf(wanted)) ?? 1;
    while (!this.#isFirst && (this.#taken.has(anchorOf(title)) || anchorOf(title) === "")) {
      title = ++count === 2 ? `${wanted} (definition)` : `${wanted} (definition ${count - 1})`;
    }
    this.#isFirst = false;
    this.#taken.set(anchorOf(title), 1).set(anchorOf(wanted), count);
    return { title, anchor: anchorOf(title) };
  }
}
