import { cached } from "../../basics/collections.js";
import type { Phrase } from "../../markdown/phrase.js";
import type { Excerpt, FieldRow, ListingClaims } from "./claims.js";
import { meantBy } from "./compare.js";
import { type ListingDrift, mending } from "./drift.js";
import type { ObjectFields, SchemaField } from "./fields.js";
import { newRow } from "./new-row.js";

/** An object of which a table or list names at least one property, and so owes the rest. */
export interface ListedObject {
  readonly fields: ObjectFields;
  readonly named: Set<SchemaField>;
  /** The keys that lead to it from the target, each with its dot: `kiln.shelf.` */
  readonly path: string;
  /** What its rows write before a name: `shelf.` */
  readonly prefix: string;
  /** A row for one of its properties, which a new row imitates. */
  model: FieldRow;
  /** The last row in or below it, which a new row follows. */
  last: FieldRow;
}

/** These are for editors and readers, and docs seldom count them as fields. */
const NEVER_OWED = ["$schema", "$comment", "_comment"];
const WORD = /[\p{L}\d_$@-]+\*?/gu;

/** Inner objects come before the objects around them, as their rows do. */
export function listedObjects(claims: ListingClaims): ListedObject[] {
  const objects = new Map<string, ListedObject>();
  for (const row of claims.rows) {
    const { segments } = row.lookup;
    for (const segment of segments) {
      const field = segment.field ?? meantBy(row, claims);
      if (field === undefined && segment.ownerPath !== "") continue;
      const { owner: fields, prefix, ownerPath } = segment;
      const object = cached(objects, ownerPath, () => ({
        fields,
        path: ownerPath,
        prefix,
        named: new Set<SchemaField>(),
        model: row,
        last: row,
      }));
      if (field) object.named.add(field);
      if (segment === segments.at(-1)) object.model = row;
      object.last = row;
    }
  }
  return [...objects.values()].reverse();
}

/** Whether a property, or a value of an enum, needs no row in this table. */
export type Excuse = (key: string, path?: string) => boolean;

export function missingRows(claims: ListingClaims, isExcused: Excuse): ListingDrift[] {
  const unplaced = claims.rows
    .filter(({ lookup }) => !lookup.field && !lookup.isUnknown)
    .map(({ name }) => name);
  const isMentioned = mentionsIn(claims.unnamed, unplaced);
  return listedObjects(claims).flatMap((object) =>
    owedBy(object)
      .filter(({ name }) => !isMentioned(name) && !isExcused(name, object.path + name))
      .map((field): ListingDrift => {
        const { parent } = object.model;
        const name = `${parent && !object.prefix ? `${parent.name.value}.` : object.prefix}${field.name}`;
        return {
          kind: "missing",
          key: field.name,
          owed: { field, path: object.path + field.name },
          span: claims.head,
          message: `${LACKS[claims.kind]} for "${name}".`,
          hint: missingHint(claims.kind),
          // A getter, because `adopt` tries a table on many schemas and mends none.
          get mend() {
            const row = { name: object.prefix + field.name, field, description: descriptionOf(field) };
            return mending(`Add "${name}"`, newRow(row, object, claims));
          },
        };
      }),
  );
}

/**
 * A test for whether a name stands in a cell that is not checked. "`width`, `depth`" mentions both, and `shelf_*`
 * mentions `shelf_wood`. "Common options" does not mention `on`.
 * @param unplaced Names that were read, but of which the schema cannot say whether it has them.
 */
export function mentionsIn(
  unnamed: readonly Phrase[],
  unplaced: readonly Excerpt[] = [],
): (name: string) => boolean {
  const words = [...unnamed, ...unplaced].flatMap(({ text }) => text.match(WORD) ?? []);
  return (name) =>
    words.some((word) => (word.endsWith("*") ? name.startsWith(word.slice(0, -1)) : word === name)) ||
    (/[^\w-]/.test(name) && unnamed.some(({ text }) => text.includes(name)));
}

export const LACKS = {
  table: "The table has no row",
  list: "The list has no item",
  sections: "The doc has no heading",
};

export function missingHint(kind: ListingClaims["kind"]): string {
  const remedy = kind === "sections" ? "Add it" : "Add it, or run `schemark generate --fix`";
  return `${remedy}. If it is left out on purpose, add \`omits=NAME\` or \`partial\` to the marker.`;
}

export function owedBy({ fields, named }: ListedObject): SchemaField[] {
  if (named.size === fields.byName.size) return [];
  return [...fields.byName.values()].filter(
    (field) => !named.has(field) && !NEVER_OWED.includes(field.name) && !field.value.isDeprecated,
  );
}

function descriptionOf({ value }: SchemaField): string | undefined {
  return value.shapes.find(({ description }) => description !== undefined)?.description;
}
