import { memberOf } from "../../../data/json.js";
import { entryOf } from "../../../schema/entries.js";
import { baseUriOf, idNodeOf, retrievalUriOf } from "../../../schema/load/resources.js";
import { absoluteUri, splitFragment } from "../../../schema/load/uri.js";
import type { SchemaDocument, SchemaNode } from "../../../schema/types.js";
import { identityPlaceOf, schemasOfProperty, versionPlaceOf } from "../../../schema/version.js";
import { versionWrittenAt } from "../../../schema/versions/configured.js";
import { itemsOf } from "../../../schema/walk.js";
import { updatedCopy } from "../numbering.js";
import type { Relatives } from "./relatives.js";
import type { Renaming, Replacement } from "./renaming.js";
import { withReplacements } from "./replace.js";

const VERSION_KEYWORDS = ["x-version", "version"];
const ADDRESS_KEYWORDS = ["$ref", "$dynamicRef", "$schema"];

/**
 * The new text of each file that holds the version, the identity or the `$id`. Those that give the schemas their
 * version come last.
 */
export function renamedSchemas(renaming: Renaming, relatives: Relatives): Map<string, string> {
  const { schemas, documents } = renaming;
  const everyNode = [...relatives.nodesByDocument.values()].flat();
  const namingProperties = ["$schema", ...renaming.properties].map((key) => ({
    key,
    nodes: new Set(everyNode.flatMap((node) => schemasOfProperty(node, key))),
  }));
  const oldUris = new Set(
    [...documents].flatMap((document) =>
      [...renaming.ids.keys()].map((id) => absoluteUri(id, retrievalUriOf(document))),
    ),
  );
  const places = schemas.flatMap((schema) => inVersionKeywords(schema, renaming));
  const holders = new Set(schemas.map((schema) => versionPlaceOf(schema).document));
  const others = [...relatives.nodesByDocument.keys()].filter((document) => !holders.has(document));

  const texts = new Map<string, string>();
  for (const document of [...others, ...holders]) {
    const nodes = relatives.nodesByDocument.get(document) ?? [];
    const withIdentity = relatives.follows(document);
    const inNode = (node: SchemaNode): Replacement[] => [
      ...inAddresses(node, renaming, oldUris),
      ...dataIn(node).flatMap(({ value, pointer }) => [
        ...renaming.inData(value, pointer, withIdentity),
        ...renaming.inConstantsOf([node], value, pointer),
      ]),
      ...namingProperties
        .filter((naming) => naming.nodes.has(node))
        .flatMap(({ key }) =>
          dataIn(node).flatMap((data) =>
            replacing(data, (value) => renaming.forMember(key, value, withIdentity)),
          ),
        ),
    ];
    const replacements = [...places.filter((place) => place.document === document), ...nodes.flatMap(inNode)];
    if (replacements.length > 0 && document.text !== undefined)
      texts.set(document.file, withReplacements(document.text.source, document.text.data, replacements));
  }
  return texts;
}

/** The version's own place, unless that is the identity, and the keywords that repeat it. */
function inVersionKeywords(
  schema: SchemaNode,
  renaming: Renaming,
): (Replacement & { document: SchemaDocument })[] {
  const place = versionPlaceOf(schema);
  const isConfigured = entryOf(schema)?.version?.place !== undefined;
  const keywords = VERSION_KEYWORDS.flatMap((keyword) => schema.child(keyword) ?? []);
  const isOwnPlace = place !== identityPlaceOf(schema) && place !== idNodeOf(schema);
  return [...new Set(isOwnPlace ? [place, ...keywords] : keywords)].flatMap((node) => {
    const from = versionWrittenAt(node);
    if (from === undefined) return [];
    const to = isConfigured
      ? renaming.inConstant(from)
      : updatedCopy(from, renaming.earlier, renaming.version);
    return to === from ? [] : { document: node.document, pointer: node.pointer, from, to };
  });
}

/** Updates the schema's own `$id` and each reference to it, absolute or relative. A reference by file path stays. */
function inAddresses(node: SchemaNode, renaming: Renaming, oldUris: ReadonlySet<string>): Replacement[] {
  const hasNewId = renaming.documents.has(node.document) || renaming.readdressed.has(node.document);
  const ownId = hasNewId ? idNodeOf(node) : undefined;
  return [ownId, ...ADDRESS_KEYWORDS.map((keyword) => node.child(keyword))].flatMap((keyword) =>
    replacing(keyword, (reference) => {
      const { address } = splitFragment(reference);
      const isRelative = address !== "" && oldUris.has(absoluteUri(address, baseUriOf(node)));
      return (
        renaming.forReference(reference) ??
        (isRelative ? renaming.inAddress(address) + reference.slice(address.length) : undefined)
      );
    }),
  );
}

/** The data in a subschema: its `const`, `default` and examples. An `enum` of several values is left to the user. */
function dataIn(node: SchemaNode): SchemaNode[] {
  const allowed = memberOf(node.value, "enum");
  return [
    ...["const", "default", "example"].flatMap((keyword) => node.child(keyword) ?? []),
    ...itemsOf(node.child("examples")),
    ...(Array.isArray(allowed) && allowed.length === 1 ? itemsOf(node.child("enum")) : []),
  ];
}

function replacing(
  node: SchemaNode | undefined,
  rename: (value: string) => string | undefined,
): Replacement[] {
  if (typeof node?.value !== "string") return [];
  const to = rename(node.value);
  return to === undefined || to === node.value ? [] : [{ pointer: node.pointer, from: node.value, to }];
}
