export const SCHEMA_EXTENSION = /(?:\.schema)?\.(?:json[c5]?|ya?ml)$|\.(?:json)?schema$/i;

/** `order` for `schemas/order.schema.json`. */
export function shortName(file: string): string {
  const name = file.slice(file.lastIndexOf("/") + 1);
  return name.replace(SCHEMA_EXTENSION, "") || name;
}
