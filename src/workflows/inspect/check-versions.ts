import { preview } from "../../data/print.js";
import { type Finding, findingAbout } from "../../findings/finding.js";
import { byCodeUnit } from "../../findings/wording.js";
import type { Project } from "../../project/project.js";
import { findingAt } from "../../schema/check.js";
import { idNodeOf } from "../../schema/load/resources.js";
import type { SchemaDocument, WrittenVersion } from "../../schema/types.js";
import { configuredVersionOf, nodeAtPlace } from "../../schema/versions/configured.js";
import type { VersionPlace, VersionRule } from "../../schema/versions/rule.js";
import { sortKeyOf } from "../../schema/versions/text.js";
import { findingInConfig } from "./bindings.js";

const code = "version-missing";

/** Checks that each entry of the config's `versions` covers a schema, and finds a version where it says. */
export function checkVersionRules({ config, schemas: { registry, files } }: Project): Finding[] {
  return config.versions.flatMap((rule, index) => {
    const inConfig = (key: string, message: string, hint: string): Finding[] =>
      findingInConfig(config, `/versions/${index}/${key}`, { code, message, hint });
    const covered = files.filter((file) => registry.versionRuleFor(file) === rule);
    if (covered.length === 0) {
      const globs = rule.globs.join(", ");
      return files.some(rule.covers)
        ? inConfig(
            "schemas",
            `Each schema that matches ${globs} has an earlier entry.`,
            "Remove this entry, or put it first.",
          )
        : inConfig(
            "schemas",
            `No schema matches ${globs}.`,
            `Correct the glob. It is tried on the files under "schemas": ${config.schemas.join(", ")}.`,
          );
    }
    const documents = covered.flatMap((file) => registry.load(file) ?? []);
    const { place } = rule;
    const lacking = documents.filter((document) => !hasVersion(document, place));
    if (place.kind === "file" && lacking[0] !== undefined)
      return inConfig(
        "in",
        whyNotInFile(lacking[0], place),
        'Correct "in", or write a version such as 1.0.0 there.',
      );
    return [...lacking.map((document) => missingVersion(document, place)), ...laggards(documents, rule)];
  });
}

/** A `latest` needs no release beside it. */
function hasVersion(document: SchemaDocument, { kind }: VersionPlace): boolean {
  const found =
    kind === "path" ? document.registry.families.memberAt(document.file) : configuredVersionOf(document);
  return found !== undefined;
}

function whyNotInFile(document: SchemaDocument, place: VersionPlace & { kind: "file" }): string {
  const { registry } = document;
  if (registry.load(place.file) !== undefined) return whyNotAtPointer(document, place, place.file);
  const [refusal] = registry.loadFindings(place.file);
  return `The version should be in ${place.file}, which ${refusal ? `cannot be read: ${refusal.message}` : "does not exist."}`;
}

function whyNotAtPointer(
  document: SchemaDocument,
  place: VersionPlace & { pointer: string },
  file: string,
): string {
  const node = nodeAtPlace(document, place);
  const there = node ? `${preview(node.value)} is none, and ends with none` : "there is nothing";
  return `The version should be at ${file}#${place.pointer}, but ${there}.`;
}

function missingVersion(document: SchemaDocument, place: VersionPlace): Finding {
  const { file, root } = document;
  const [node, message] =
    "pointer" in place
      ? [nodeAtPlace(document, place), whyNotAtPointer(document, place, file)]
      : place.kind === "path"
        ? [undefined, `The version should be in the path, but ${file} has none.`]
        : [idNodeOf(root), whyNotInId(document)];
  return node ? findingAt(node, { code, message }) : findingAbout(file, { code, message });
}

function whyNotInId({ file, root }: SchemaDocument): string {
  const id = idNodeOf(root);
  return `The version should be in the $id, but ${id ? `"${id.value}" has none` : `${file} has no $id`}.`;
}

/** The schemas of one specification that are behind the others. In a family, a lower version is one that was retired. */
function laggards(documents: readonly SchemaDocument[], rule: VersionRule): Finding[] {
  if (!rule.isShared || rule.place.kind === "path") return [];
  const versions = documents.flatMap((document) => configuredVersionOf(document) ?? []);
  const highest = versions
    .toSorted((left, right) => byCodeUnit(sortKeyOf(left.text), sortKeyOf(right.text)))
    .at(-1) as WrittenVersion;
  return versions
    .filter(({ text }) => text !== highest.text)
    .map(({ text, node }) =>
      findingAt(node, {
        code: "stale-version",
        message: `This schema is ${text}, but it shares its version with ${highest.node.document.file}, which is ${highest.text}.`,
        hint: `Run \`schemark bump ${node.document.file} ${highest.text}\`.`,
      }),
    );
}
