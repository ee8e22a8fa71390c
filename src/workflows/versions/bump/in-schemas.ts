import { memberOf } from "../../../data/json.js";
import { baseUriOf, idNodeOf, retrievalUriOf } from "../../../schema/load/resources.js";
import { absoluteUri, splitFragment } from "../../../schema/load/uri.js";
import type { SchemaNode } from "../../../schema/types.js";
import { identityPlaceOf, schemasOfProperty, versionPlaceOf } from "../../../schema/version.js";
import { versionWrittenAt } from "../../../schema/versions/configured.js";
import { itemsOf } from "../../../schema/walk.js";
import { updatedCopy } from "../numbering.js";
import type { Relatives } from "./relatives.js";
import type { Renaming, Replacement } from "./renaming.js";
import { withReplacements } from "./replace.js";

const VERSION_KEYWORDS = ["x-version", "version"];
const ADDRESS_KEYWORDS = ["$ref", "$dynamicRef", "$schema"];

/** The new text of each schema file that holds the version, the identity or the `$id`. */
export function renamedSchemas(renaming: Renaming, relatives: Relatives): Map<string, string> {
  const { schema, property } = renaming;
  const everyNode = [...relatives.nodesByDocument.values()].flat();
  const namingProperties = ["$schema", ...(property === undefined ? [] : [property])].map((key) => ({
    key,
    nodes: new Set(everyNode.flatMap((node) => schemasOfProperty(node, key))),
  }));
  const oldUris = new Set(
    [...renaming.ids.keys()].map((id) => absoluteUri(id, retrievalUriOf(schema.document))),
  );

  const texts = new Map<string, string>();
  for (const [document, nodes] of relatives.nodesByDocument) {
    const withIdentity = relatives.follows(document);
    const inNode = (node: SchemaNode): Replacement[] => [
      ...inAddresses(node, renaming, oldUris),
      ...dataIn(node).flatMap(({ value, pointer }) => renaming.inData(value, pointer, withIdentity)),
      ...namingProperties
        .filter((naming) => naming.nodes.has(node))
        .flatMap(({ key }) =>
          dataIn(node).flatMap((data) =>
            replacing(data, (value) => renaming.forMember(key, value, withIdentity)),
          ),
        ),
    ];
    const replacements = [
      ...(document === schema.document ? inVersionKeywords(renaming) : []),
      ...nodes.flatMap(inNode),
    ];
    if (replacements.length > 0 && document.text !== undefined)
      texts.set(document.file, withReplacements(document.text.source, document.text.data, replacements));
  }
  return texts;
}

/** The version's own place, unless that is the identity, and the keywords that repeat it. */
function inVersionKeywords({ schema, earlier, version }: Renaming): Replacement[] {
  const place = versionPlaceOf(schema);
  const keywords = VERSION_KEYWORDS.flatMap((keyword) => schema.child(keyword) ?? []);
  const isElsewhere = place !== identityPlaceOf(schema) && place.document === schema.document;
  return [...new Set(isElsewhere ? [place, ...keywords] : keywords)].flatMap((node) => {
    const from = versionWrittenAt(node);
    if (from === undefined) return [];
    const to = updatedCopy(from, earlier, version);
    return to === from ? [] : { pointer: node.pointer, from, to };
  });
}

/** Updates the schema's own `$id` and each reference to it, absolute or relative. A reference by file path stays. */
function inAddresses(node: SchemaNode, renaming: Renaming, oldUris: ReadonlySet<string>): Replacement[] {
  const ownId = node.document === renaming.schema.document ? idNodeOf(node) : undefined;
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
