import { TestProject } from "../../support/project.js";

export const DOC = "docs/loom.md";
export const LOOM = {
  type: "object",
  required: ["threadCount", "frame"],
  properties: {
    threadCount: { type: "integer", description: "Threads per inch." },
    weave: { enum: ["plain", "twill", "satin"], default: "plain" },
    motorised: { type: "boolean", default: false },
    frame: {
      type: "object",
      required: ["width"],
      properties: { width: { type: "number" }, wood: { type: "string", default: "ash" } },
    },
    pedals: { type: "array", items: { type: "object", properties: { side: { enum: ["left", "right"] } } } },
    bobbin: { type: "string", deprecated: true },
  },
};

export const loom = (doc, schema = LOOM) => new TestProject({ "schemas/loom.json": schema, [DOC]: doc });
export const checked = (words, text) => `<!-- schemark:check ${words} -->\n\n${text}`;

/** Each finding in the doc as `line:column "the text at fault" message`. */
export async function findingsOf(project, ...args) {
  const lines = project.read(DOC).split(/\r?\n/);
  const { findings } = await project.report(["verify", ...args]);
  return findings
    .filter(({ file }) => file === DOC)
    .map(({ line, column, endColumn, message }) => {
      return `${line}:${column} [${lines[line - 1].slice(column - 1, endColumn - 1)}] ${message}`;
    });
}
