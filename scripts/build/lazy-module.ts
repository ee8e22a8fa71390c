import { transform } from "esbuild";

/** Marks the imports that esbuild has resolved, so that no text in a string is taken for one. */
export const BUILT = "built:";
export const INSTALLED = "installed:";

/** The name under which a library's file offers all its exports at once. */
export const NAMESPACE = "$namespace";

const IMPORT = /^import (?:([^";]+) from )?"built:([^"]+)"(?: with \{[^}]*\})?;$/gm;
const EXPORT_ALL = /^export \* from "built:([^"]+)";$/gm;
const EXPORT = /^export \{([^{}]*)\};\n$(?![\s\S])/m;
const DYNAMIC_IMPORT = /\bimport\("built:([^"]+)"\)/g;
const IMPORT_OF_INSTALLED = /\bimport\("installed:([^"]+)"\)/g;
/** esbuild's `define` takes only names and dots, so `$m[7]` is first written `$m.slot$7`. */
const SLOT = /\$m\.slot\$(\d+)/g;

export interface LazyModule {
  /** The body of a function that takes `$m` and `$loader`, and returns the exports. */
  readonly code: string;
  /** Each name that it imports, and the id of the module that has it. */
  readonly imports: readonly { readonly id: string; readonly name: string }[];
}

/**
 * Rewrites an ES module, as esbuild prints it, so that each import is loaded when it is first used:
 *
 *     import { parse } from "built:./yaml.cjs";
 *     var read = (text) => parse(text);          →   var read = (text) => $m[7].parse(text);
 *     export { read };                               return { read };
 *
 * @param slotOf Gives a module's place in `$m`, which loader.ts fills.
 */
export async function toLazyModule(source: string, slotOf: (id: string) => number): Promise<LazyModule> {
  const imports: { id: string; name: string }[] = [];
  /** The expression that replaces each imported name. esbuild puts it in, and leaves alone a local of that name. */
  const define: Record<string, string> = {};
  const eager: string[] = [];
  const exported: string[] = [];

  const body = withInstalledImports(source)
    .replace(IMPORT, (_, clause: string | undefined, id: string) => {
      if (clause === undefined) eager.push(`$loader.load("${id}");`);
      for (const [name, local] of importedNames(clause ?? "")) {
        imports.push({ id, name });
        if (name === NAMESPACE) eager.push(`var ${local} = $loader.namespace("${id}");`);
        else define[local] = `$m.slot$${slotOf(id)}.${name}`;
      }
      return "";
    })
    .replace(DYNAMIC_IMPORT, (_, id: string) => {
      imports.push({ id, name: NAMESPACE });
      return `Promise.resolve("${id}").then($loader.namespace)`;
    })
    .replace(EXPORT_ALL, (_, id: string) => {
      exported.push(`...$loader.load("${id}")`);
      return "";
    })
    .replace(EXPORT, (_, list: string) => {
      // A getter keeps a file that only passes names on from loading all their modules.
      for (const [local, name] of namesIn(list))
        exported.push(
          Object.hasOwn(define, local) ? `get ${name}() { return ${local}; }` : `${name}: ${local}`,
        );
      return "";
    })
    .replaceAll("import.meta.url", "$loader.url()");

  // esbuild keeps the names at the top level, so stack traces and profiles can be read.
  const { code } = await transform(`${eager.join("")}${body}\nreturn { ${exported.join(", ")} };`, {
    define,
    minify: true,
    legalComments: "none",
  });
  return { code: `"use strict";${code.replace(SLOT, "$$m[$1]")}`, imports };
}

/** Only the loader's own file can use `import()`. */
export function withInstalledImports(source: string): string {
  return source.replace(IMPORT_OF_INSTALLED, '$loader.importInstalled("$1")');
}

/** `a, { b as c }` gives `[["default", "a"], ["b", "c"]]`. */
function importedNames(clause: string): [name: string, local: string][] {
  const [outside = "", inside = ""] = clause.split(/[{}]/);
  const whole = namesIn(outside).map(([name, local]): [string, string] => [
    name === "*" ? NAMESPACE : "default",
    local,
  ]);
  return [...whole, ...namesIn(inside)];
}

/** `a, b as c` gives `[["a", "a"], ["b", "c"]]`. */
function namesIn(list: string): [string, string][] {
  return list
    .split(",")
    .map((item) => item.trim().split(" as "))
    .flatMap(([first, second]) => (first ? [[first, second ?? first] as [string, string]] : []));
}
