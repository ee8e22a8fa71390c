import fs from "node:fs";
import ts from "typescript";
import { MARKER_KINDS } from "../../src/blocks/kinds/index.js";
import { EXIT } from "../../src/cli/command.js";
import { COMMANDS } from "../../src/cli/commands/index.js";
import { OWN_KEYWORDS } from "../../src/schema/checks/own-keywords-schema.js";

const ENTRY_POINTS = {
  schemark: "src/index.ts",
  "schemark/contract": "src/contract/index.ts",
  "schemark/remark": "src/remark/index.ts",
};

const jsonIn = (file) => JSON.parse(fs.readFileSync(file, "utf8"));
const ownSchema = (name) => jsonIn(`schemas/schemark/${name}.schema.json`);
const under = (owner, members) => [owner, ...members.map((member) => `${owner} ${member}`)];

function flagsOf({ flags, choices = [] }) {
  return flags.match(/(?<![\w<])--?[\w-]+/g).flatMap((flag) => under(flag, choices));
}

/** A schema's properties, and those of its definitions: `docs`, `binding within`. */
function keysOf({ properties, $defs = {} }) {
  const nested = Object.entries($defs).flatMap(([name, definition]) =>
    Object.keys(definition.properties ?? {}).map((key) => `${name} ${key}`),
  );
  return [...Object.keys(properties), ...nested];
}

/** Values and types alike, so they are read by the compiler. */
function exportedNames() {
  const options = { module: ts.ModuleKind.NodeNext, noLib: true, noResolve: true, types: [] };
  const program = ts.createProgram([...Object.values(ENTRY_POINTS), "generated/types/index.ts"], options);
  const checker = program.getTypeChecker();
  return Object.entries(ENTRY_POINTS).flatMap(([name, file]) => {
    const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
    return exported.map((symbol) => `${name} ${symbol.name}`);
  });
}

/** Every name that a user's script, config, doc or program may rely on, by its kind. */
export function publicNames() {
  return {
    commands: COMMANDS.flatMap(({ name, alias, options }) => [
      ...under(name, options.flatMap(flagsOf)),
      ...(alias ? [alias] : []),
    ]),
    exitCodes: Object.entries(EXIT).map(([meaning, code]) => `${code} ${meaning}`),
    markers: [...MARKER_KINDS.values()].flatMap(({ name, options }) => under(name, Object.keys(options))),
    keywords: Object.keys(OWN_KEYWORDS),
    configKeys: keysOf(ownSchema("schemark-config")),
    reportKeys: keysOf(ownSchema("schemark-report")),
    findingCodes: ownSchema("finding-code").oneOf.map((entry) => entry.const),
    layouts: fs.readdirSync("templates/layouts"),
    schemas: ["contracts", "schemark"].flatMap((folder) =>
      fs.readdirSync(`schemas/${folder}`).map((file) => `${folder}/${file}`),
    ),
    entryPoints: Object.keys(jsonIn("package.json").exports),
    exports: exportedNames(),
  };
}
