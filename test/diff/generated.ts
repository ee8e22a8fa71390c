import type { Random } from "fast-check";

/** Schemas and documents over so few names and values that they often meet. */
export class Generator {
  constructor(readonly random: Pick<Random, "nextInt">) {}

  pick(items) {
    return items[this.random.nextInt(0, items.length - 1)];
  }

  some(items) {
    return items.filter(() => this.pick([true, false]));
  }

  list(make, least = 1, most = 3) {
    return Array.from({ length: this.random.nextInt(least, most) }, make);
  }

  scalar() {
    return this.pick([null, true, 0, 1, 2, 3, -1, 1.5, "", "a", "b", "ab", "abc", "1", "2030-01-31"]);
  }

  /** One keyword with its value, and those that belong with it. */
  keyword(depth, isMember) {
    const inPlace = () => this.schema(depth - 1, isMember);
    const member = () => this.schema(depth - 1, true);
    const size = () => this.random.nextInt(0, 3);
    const name = () => this.pick(NAMES);
    const tagged = (tag) => ({
      type: "object",
      required: ["a"],
      properties: { a: { const: tag }, [this.pick(["b", "c"])]: member() },
    });
    const leaves = [
      () => ({ type: this.pick(TYPES) }),
      () => ({ type: [...new Set(this.list(() => this.pick(TYPES)))] }),
      () => ({ enum: [...new Set(this.list(() => this.scalar()))] }),
      () => ({ const: this.scalar() }),
      () => ({
        [this.pick(["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"])]: this.pick([
          0, 1, 1.5, 2,
        ]),
      }),
      () => ({ [this.pick(["min", "max"]) + this.pick(["Length", "Items", "Properties"])]: size() }),
      () => ({ multipleOf: this.pick([0.5, 1, 2]) }),
      () => ({ pattern: this.pick(["^a", "b$", "^[ab]*$", "^a?b?$", "\\d"]) }),
      () => this.pick([{ format: "date" }, { uniqueItems: true }, { description: "Words." }]),
      () => ({ required: this.some(NAMES) }),
      () => ({ dependentRequired: { [name()]: [name()] } }),
      () => (isMember ? { $ref: this.pick(["#", "#/$defs/shared"]) } : {}),
    ];
    const properties = () => ({
      properties: Object.fromEntries(this.some(NAMES).map((key) => [key, member()])),
    });
    const branches = [
      properties,
      () => ({ type: "object", ...properties() }),
      () => ({
        ...properties(),
        [this.pick(["additionalProperties", "unevaluatedProperties"])]: this.pick([false, member()]),
      }),
      () => ({ patternProperties: { [this.pick(["^x", "^x1", "1$", "^[ax]"])]: member() } }),
      () => ({
        [this.pick(["additionalProperties", "unevaluatedProperties", "unevaluatedItems"])]: this.pick([
          false,
          member(),
        ]),
      }),
      () => ({ propertyNames: this.schema(0, false) }),
      () => ({ items: member() }),
      () => ({ prefixItems: this.list(member, 1, 2) }),
      () => ({ contains: member(), ...this.pick([{}, { minContains: size() }, { maxContains: size() }]) }),
      () => ({ [this.pick(["allOf", "anyOf", "oneOf"])]: this.list(inPlace) }),
      () => ({ [this.pick(["anyOf", "oneOf"])]: [tagged(1), tagged(2)] }),
      () => ({ not: inPlace() }),
      () => ({
        if: inPlace(),
        [this.pick(["then", "else"])]: inPlace(),
        ...this.pick([{}, { else: inPlace() }]),
      }),
      () => ({ dependentSchemas: { [name()]: inPlace() } }),
    ];
    return this.pick(depth > 0 && this.random.nextInt(0, 2) > 0 ? branches : leaves)();
  }

  /** Only the schema of a member refers to others, so that no reference runs in a circle. */
  schema(depth, isMember) {
    const parts = this.list(() => this.keyword(depth, false), 0, 2);
    return Object.assign({}, ...parts, this.keyword(depth, isMember));
  }

  root() {
    return { ...this.schema(2, false), $defs: { shared: this.schema(1, false) } };
  }

  /** A copy in which one subschema has gained, lost or changed a keyword. */
  mutated(root) {
    const copy = structuredClone(root);
    const target = this.pick(subschemasIn(copy));
    const key = this.pick([...Object.keys(target).filter((each) => each !== "$defs"), "none"]);
    const action = this.pick(["add", "add", "drop", "replace", "shorten", "wrap"]);
    if (action === "drop" || action === "replace") delete target[key];
    if (action === "add" || action === "replace") Object.assign(target, this.keyword(1, false));
    if (action === "shorten" && Array.isArray(target[key]) && target[key].length > 1) target[key].pop();
    if (action === "wrap" && key in target) {
      const moved = { [key]: target[key] };
      delete target[key];
      Object.assign(target, this.pick([{ allOf: [moved] }, { anyOf: [moved, this.schema(0, false)] }]));
    }
    return copy;
  }

  /** A value whose named properties are those that the schema declares there, whichever branch holds. */
  document(schemas, root, depth = 3) {
    const parts = schemas.flatMap((schema) => conjunctsIn(schema, root));
    const kind = this.pick(depth > 0 ? ["scalar", "object", "object", "array"] : ["scalar"]);
    if (kind === "scalar")
      return this.pick([this.scalar(), ...parts.flatMap((part) => part.enum ?? part.const ?? [])]);
    if (kind === "array") {
      const itemSchemas = (index) => parts.flatMap((part) => part.prefixItems?.[index] ?? part.items ?? []);
      return this.list((_, index) => this.document(itemSchemas(index), root, depth - 1), 0);
    }
    const declared = parts.flatMap((part) => [
      ...Object.keys(part.properties ?? {}),
      ...(part.required ?? []),
    ]);
    const names = [...this.some([...new Set(declared)]), ...this.some(this.some(["x1", "x2", "z1", "z"]))];
    const memberSchemas = (name) => parts.flatMap((part) => part.properties?.[name] ?? []);
    return Object.fromEntries(
      names.map((name) => [name, this.document(memberSchemas(name), root, depth - 1)]),
    );
  }
}

const NAMES = ["a", "b", "c"];
const TYPES = ["string", "integer", "number", "object", "array", "null", "boolean"];
const MAPS = ["properties", "patternProperties", "dependentSchemas", "$defs"];
const LISTS = ["allOf", "anyOf", "oneOf", "prefixItems"];
const SINGLES =
  "additionalProperties unevaluatedProperties unevaluatedItems propertyNames items contains not if then else";

function subschemasIn(schema) {
  if (typeof schema !== "object") return [];
  const below = [
    ...MAPS.flatMap((keyword) => Object.values(schema[keyword] ?? {})),
    ...[...LISTS, ...SINGLES.split(" ")].flatMap((keyword) => schema[keyword] ?? []),
  ];
  return [schema, ...below.flatMap(subschemasIn)];
}

/** A union's branches count for the names that all of them declare, and an `if` for its own. */
function conjunctsIn(schema, root) {
  if (typeof schema !== "object") return [];
  const targets = { "#": root, "#/$defs/shared": root.$defs.shared };
  const shared = [schema.anyOf, schema.oneOf].flatMap((branches) => {
    const names = NAMES.filter((name) => branches?.every((branch) => branch.properties?.[name]));
    return { required: names };
  });
  const below = [targets[schema.$ref], ...(schema.allOf ?? []), schema.if, schema.not];
  return [schema, ...shared, ...below.flatMap((part) => conjunctsIn(part, root))];
}
