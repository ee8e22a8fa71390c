import { memberOf } from "../../data/json.js";
import { codeSpan } from "../../markdown/escape.js";
import { entryOf } from "../../schema/entries.js";
import { shortName } from "../../schema/target.js";
import type { SchemaNode } from "../../schema/types.js";
import { versionOf } from "../../schema/version.js";
import type { ReferenceContext } from "../layouts/contexts.js";
import { pageContext } from "./markdown.js";
import { bodyInWords } from "./page.js";

/** The page of an API description as a whole: a link to the page of each of its entries. */
export function contentsContext(
  roots: readonly SchemaNode[],
  hrefOf: (root: SchemaNode) => string,
): ReferenceContext {
  const first = roots[0] as SchemaNode;
  const { file, root: node } = first.document;
  const title = memberOf(node.child("info")?.value, "title");
  const heading =
    typeof title === "string" && title.trim() !== "" ? title.replace(/\s+/g, " ") : shortName(file);
  const none = {
    type: [],
    constraints: [],
    choices: [],
    fields: [],
    variants: [],
    cases: [],
    casesLead: "",
    includes: [],
    deprecated: false,
  };
  const root = { node, title: heading, anchor: "", description: undefined, ...none };
  const page = {
    file,
    id: undefined,
    version: versionOf(first),
    root,
    definitions: [],
    rules: [],
    routes: [],
    examples: [],
  };
  const items = roots.map((each) => {
    const { key = "", http } = entryOf(each) ?? {};
    return `- [${codeSpan(key)}](${hrefOf(each)})${http ? `: ${bodyInWords(http)}` : ""}`;
  });
  return { ...pageContext(page, () => undefined), description: items.join("\n") };
}
