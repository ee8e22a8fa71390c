import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { BENCH_FOLDER, type Figure, medians, ratio, run, schemark } from "./measure.js";

const FAMILIES = 20;
const MEMBERS = 30;
const PROPERTIES = 30;

/** What the frozen members of families add to `verify`, when the docs show only the current ones. */
export function benchFamilies(): Figure[] {
  const [all, current] = [familiesProject("families", 0), familiesProject("current-members", MEMBERS - 1)];
  const time = medians(
    { all: () => run(schemark(all, "verify")), current: () => run(schemark(current, "verify")) },
    9,
  );
  const name = `\`verify\` of ${FAMILIES} families of ${MEMBERS} members, against their current members`;
  return [ratio(name, time.all, time.current, 3)];
}

function familiesProject(name: string, firstMinor: number): string {
  const folder = path.join(BENCH_FOLDER, name);
  const write = (file: string, text: string): void => {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), text);
  };
  rmSync(folder, { recursive: true, force: true });
  write("schemark.config.json", JSON.stringify({ versions: [{ schemas: "schemas/**", in: "path" }] }));
  for (let family = 0; family < FAMILIES; family++) {
    const event = `event-${String.fromCharCode(97 + family)}`;
    for (let minor = firstMinor; minor < MEMBERS; minor++)
      write(`schemas/${event}/1.${minor}.0.json`, JSON.stringify(memberSchema(event, minor), null, 2));
    write(`docs/${event}.md`, `<!-- schemark:example ${event} -->\n\`\`\`json\n\`\`\`\n`);
  }
  run(schemark(folder, "generate"));
  return folder;
}

/** Each release adds a property. */
function memberSchema(event: string, minor: number): object {
  const version = `1.${minor}.0`;
  const fields = Array.from({ length: PROPERTIES + minor }, (_, index) => [
    `field${index}`,
    { description: `Reading ${index} of the ${event}.`, type: "integer", minimum: 0 },
  ]);
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    $id: `https://example.com/${event}/${version}.json`,
    type: "object",
    required: ["version"],
    additionalProperties: false,
    properties: { version: { const: version }, ...Object.fromEntries(fields) },
    examples: [{ version, field0: 1 }],
  };
}
