export const MERGE_TAG = "tag:yaml.org,2002:merge";

/** The tags that say which of JSON's types a value has, as written or in full. */
const JSON_TAG = /^(?:!|(?:!!|tag:yaml\.org,2002:)(?:str|int|float|bool|null|map|seq|merge))$/;

/** Whether only the program that reads the file knows what a tag means: `!Ref`, `!reference`, `!!python/name`. */
export function isOwnTag(tag: string | undefined): boolean {
  return tag !== undefined && !JSON_TAG.test(tag);
}
