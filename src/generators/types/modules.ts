import { appendTo } from "../../basics/collections.js";
import { type Guard, UNGUARDED } from "../../findings/limits.js";
import { byCodeUnit } from "../../findings/wording.js";
import type { SchemaDocument, SchemaNode } from "../../schema/types.js";
import { definitionsIn, holdsOnlyDefinitions } from "../definitions.js";
import type { Layouts } from "../layouts.js";
import { FileNames, relativePath, stemOf } from "../names.js";
import { type Declaration, Declarations } from "./declarations.js";
import { shapesTooNarrowFor } from "./exceptions.js";
import { identifierFrom, NameScope } from "./identifiers.js";
import { compileBodies, TypePrinter } from "./print.js";
import { SkeletonBuilder } from "./skeleton-of.js";
import type { TypeSyntax } from "./syntax.js";

/** In a file's name, one of these would end the header's comment. */
const LINE_BREAK = /[\n\r\u2028\u2029]/g;

/** One file under types/. */
interface Module {
  readonly document: SchemaDocument;
  /** Under types/, without an extension. */
  readonly path: string;
  /** Put before a name that another type has too: `Bill` in `BillItem`. */
  readonly prefix: string;
  readonly scope: NameScope;
  readonly declarations: Declaration[];
}

type Exports = ReadonlyMap<Declaration, { readonly module: Module; readonly name: string }>;

/** A node's type and every type that it needs, with no imports. */
export async function typesBlock(node: SchemaNode, layouts: Layouts): Promise<string> {
  const declarations = declare([node], holdsOnlyDefinitions(node));
  const bodies = await compileBodies(declarations);
  const scope = new NameScope();
  const names = new Map(
    declarations.all.map((one) => [
      one,
      scope.claim(one.preferredNames, identifierFrom(stemOf(one.document.file))),
    ]),
  );
  const printer = new TypePrinter(declarations, (declaration) => names.get(declaration) as string);
  const types = declarations.all.map((declaration) => ({
    name: names.get(declaration) as string,
    code: printer.declaration(declaration, bodies.get(declaration) as TypeSyntax),
  }));
  return layouts.block("types", { types });
}

/**
 * The files under types/, by their paths in the generated folder. Each type is declared in the file of the
 * schema that defines it, and imported elsewhere.
 * @param names The output name of each root's file.
 */
export async function typeFiles(
  roots: readonly SchemaNode[],
  names: ReadonlyMap<string, string>,
  layouts: Layouts,
  guard: Guard = UNGUARDED,
): Promise<Map<string, string>> {
  const declarations = guard(() => declare(roots, true));
  for (const document of new Set(roots.map((root) => root.document))) declarations.keepNameOf(document);
  const bodies = await compileBodies(declarations);
  return guard(() => printModules(modulesOf(roots, declarations, names), declarations, bodies, layouts));
}

function printModules(
  modules: readonly Module[],
  declarations: Declarations,
  bodies: ReadonlyMap<Declaration, TypeSyntax>,
  layouts: Layouts,
): Map<string, string> {
  const exports: Exports = new Map(
    modules.flatMap((module) =>
      module.declarations.map(
        (one) => [one, { module, name: module.scope.claim(one.preferredNames, module.prefix) }] as const,
      ),
    ),
  );
  const files = new Map<string, string>();
  for (const module of modules) {
    const used = new Set(module.declarations.flatMap((declaration) => [...declaration.uses]));
    const foreign = [...used].filter((declaration) => declaration.document !== module.document);
    const imported = claimNames(foreign, exports, module.scope);
    const nameOf = (one: Declaration): string => imported.get(one) ?? (exports.get(one)?.name as string);
    const printer = new TypePrinter(declarations, nameOf);
    const types = module.declarations.map((declaration) => ({
      name: nameOf(declaration),
      code: printer.declaration(declaration, bodies.get(declaration) as TypeSyntax),
    }));
    const imports = clausesOf(imported, exports, module.path);
    files.set(
      `types/${module.path}.ts`,
      layouts.file("types-file", {
        source: module.document.file.normalize().replace(LINE_BREAK, " "),
        imports,
        types,
      }),
    );
  }
  const everything = claimNames(rootsFirst(declarations.all), exports, new NameScope());
  const clauses = [false, true].flatMap((isEnum) => {
    const names = [...everything].filter(([{ enumMembers }]) => (enumMembers !== undefined) === isEnum);
    return clausesOf(new Map(names), exports, "index").map((clause) => ({
      ...clause,
      ...(isEnum && { isEnum }),
    }));
  });
  files.set("types/index.ts", layouts.file("types-index", { exports: clauses }));
  return files;
}

function declare(nodes: readonly SchemaNode[], withDefinitions: boolean): Declarations {
  const declarations = new Declarations();
  for (const node of nodes) {
    if (!holdsOnlyDefinitions(node)) declarations.of(node);
    for (const definition of withDefinitions ? definitionsIn(node) : []) declarations.of(definition);
  }
  const tooNarrow = shapesTooNarrowFor(nodes);
  // The list grows while it is walked, as bodies name further types.
  for (const declaration of declarations.all)
    new SkeletonBuilder(declarations, declaration, tooNarrow).build();
  return declarations;
}

/** A module for each root, and one for each other file that they take types from. */
function modulesOf(
  roots: readonly SchemaNode[],
  declarations: Declarations,
  names: ReadonlyMap<string, string>,
): Module[] {
  const paths = new FileNames();
  paths.claim("index");
  const modules = new Map<SchemaDocument, Module>();
  for (const { document } of [...roots, ...declarations.all]) {
    if (modules.has(document)) continue;
    const name = names.get(document.file) ?? stemOf(document.file);
    const path = paths.claim(name.toLowerCase() === "index" ? `${name}.schema` : name);
    modules.set(document, {
      document,
      path,
      prefix: identifierFrom(name),
      scope: new NameScope(),
      declarations: [],
    });
  }
  for (const declaration of rootsFirst(declarations.all)) {
    modules.get(declaration.document)?.declarations.push(declaration);
  }
  return [...modules.values()];
}

function rootsFirst(declarations: readonly Declaration[]): Declaration[] {
  const ranks = { root: 0, common: 1, variant: 1, definition: 2, nested: 3 };
  return declarations.toSorted((left, right) => ranks[left.role] - ranks[right.role]);
}

/**
 * Names for imported types. If `bill.json` and `quote.json` both have an `Item`, they become `BillItem` and
 * `QuoteItem`. If just one of them is a schema's root type, that one keeps its name.
 */
function claimNames(
  declarations: readonly Declaration[],
  exports: Exports,
  scope: NameScope,
): Map<Declaration, string> {
  const namesakes = new Map<string, Declaration[]>();
  for (const declaration of declarations) {
    const name = exports.get(declaration)?.name as string;
    appendTo(namesakes, name, declaration);
  }
  const names = new Map<Declaration, string>();
  const prefixOf = (declaration: Declaration): string => exports.get(declaration)?.module.prefix as string;
  for (const [name, group] of namesakes) {
    const [keeper, rival] = group.length === 1 ? group : group.filter(({ role }) => role === "root");
    if (keeper !== undefined && rival === undefined) names.set(keeper, scope.claim([name], prefixOf(keeper)));
  }
  for (const declaration of declarations.filter((one) => !names.has(one))) {
    const prefix = prefixOf(declaration);
    const name = exports.get(declaration)?.name as string;
    names.set(
      declaration,
      scope.claim([prefix.endsWith(name) ? prefix : identifierFrom(`${prefix} ${name}`)], prefix),
    );
  }
  return names;
}

/** The `{ A, B as C } from "./x.js"` parts of the imports or exports in the module at `from`. */
function clausesOf(
  locals: ReadonlyMap<Declaration, string>,
  exports: Exports,
  from: string,
): { names: string; from: string }[] {
  const byPath = new Map<string, string[]>();
  for (const [declaration, local] of locals) {
    const { module, name } = exports.get(declaration) as { module: Module; name: string };
    appendTo(byPath, module.path, local === name ? name : `${name} as ${local}`);
  }
  return [...byPath]
    .sort(([left], [right]) => byCodeUnit(left, right))
    .map(([path, names]) => ({
      names: braced(names.sort(byCodeUnit)),
      from: relativePath(from, `${path}.js`),
    }));
}

const LONGEST_NAME_LIST = 70;

function braced(names: readonly string[]): string {
  const line = names.join(", ");
  return line.length <= LONGEST_NAME_LIST
    ? `{ ${line} }`
    : `{\n${names.map((name) => `  ${name},\n`).join("")}}`;
}
