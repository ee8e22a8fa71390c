import { keysOfPointer } from "../../data/pointer.js";
import { FileNames } from "../../generators/names.js";
import { type CaseSection, type Field, fieldsIn, type Section } from "../../generators/reference/model.js";
import { anchorOf } from "../../markdown/anchor.js";
import type { OpenedPage } from "./open-root.js";

const NOT_IN_AN_ANCHOR = /[^\p{L}\p{N}\p{M}_.-]+/gu;
const LONGEST_CASE_ID = 60;
const ITEMS_MARK = /\[\]\.?/g;

type AnchoredPart = Section | CaseSection | Field | string;

/** The ids of a schema's page. Definitions get theirs first, so that they match those in the generated reference. */
export class PageAnchors {
  readonly all = new Set<string>();
  readonly #names = new FileNames();
  readonly #ids = new Map<AnchoredPart, string>();

  /** @param parts The ids wanted for the page's other parts, such as `examples`. */
  constructor(
    private readonly page: OpenedPage,
    parts: readonly string[],
  ) {
    for (const section of page.definitions) this.#claim(section, section.anchor);
    for (const part of parts) this.#claim(part, part);
    this.#claim(page.root, page.root.anchor || "schema");
    for (const section of page.opened) this.#ids.set(section, this.of(page.root));
    for (const section of [page.root, ...page.definitions]) {
      const prefix = section === page.root ? "property-" : `${section.anchor}.`;
      for (const field of fieldsIn(section)) this.#claim(field, prefix + field.path.replace(ITEMS_MARK, "."));
      const owner = section === page.root ? "" : prefix;
      for (const one of section.cases)
        this.#claim(one, owner + anchorOf(one.condition).slice(0, LONGEST_CASE_ID));
    }
  }

  of(part: AnchoredPart): string {
    return this.#ids.get(part) as string;
  }

  /** The id for a link's fragment. For a JSON Pointer such as `/$defs/stop/properties/day`, that of the nearest part. */
  forFragment(fragment: string): string | undefined {
    if (this.all.has(fragment)) return fragment;
    const { root, definitions, opened, file } = this.page;
    if (opened.some(({ anchor }) => anchor === fragment)) return this.of(root);
    if (!fragment.startsWith("/") || !root.node.document.root.child(...keysOfPointer(fragment)))
      return undefined;
    const holds = ({ node }: Section): boolean =>
      node.document.file === file && `${fragment}/`.startsWith(`${node.pointer}/`);
    const holders = [...opened, ...definitions].filter(holds);
    const [section = root] = holders.sort(
      (left, right) => right.node.pointer.length - left.node.pointer.length,
    );
    const path = pathOf(keysOfPointer(fragment.slice(section.node.pointer.length)));
    return this.of(fieldsIn(section).find((field) => field.path === path) ?? section);
  }

  #claim(part: AnchoredPart, wanted: string): void {
    const id = this.#names.claim(wanted.replace(NOT_IN_AN_ANCHOR, "-"));
    this.#ids.set(part, id);
    this.all.add(id);
  }
}

/** The keys `properties, lines, items, properties, sku` are the path `lines[].sku`. */
function pathOf(keys: readonly string[]): string {
  let path = "";
  let items = "";
  for (let index = 0; index < keys.length; index++) {
    if (keys[index] === "items") items += "[]";
    if (keys[index] !== "properties") continue;
    const holder = path + items;
    const name = keys[++index] ?? "";
    path = holder === "" ? name : `${holder}.${name}`;
    items = "";
  }
  return path;
}
