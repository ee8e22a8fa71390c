import { fenced, TestProject } from "../../support/project.js";

export const API = "schemas/api.json";
const NOT_GENERATED = {
  generated: false,
  severity: { "example-unshown": "off", "nothing-checked": "off" },
};

export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
export const json = (schema, more = {}) => ({ content: { "application/json": { schema, ...more } } });

export const loan = () => ({
  type: "object",
  required: ["id", "pin", "days"],
  properties: {
    id: { type: "string", readOnly: true },
    pin: { type: "string", writeOnly: true },
    days: { type: "integer", maximum: 28 },
  },
});

export const loanPaths = () => ({
  "/loans": {
    post: {
      operationId: "createLoan",
      requestBody: json(ref("Loan")),
      responses: { 201: json(ref("Loan")) },
    },
  },
});

export function openApi(schemas = { Loan: loan() }, rest = { paths: loanPaths() }) {
  const components = { schemas, ...rest.components };
  return { openapi: "3.0.3", info: { title: "Tools", version: "1.0.0" }, ...rest, components };
}

export const marked = (words, value = "") => `<!-- schemark:${words} -->\n${fenced(value)}\n`;

export function projectWith(description, files = {}) {
  return new TestProject({
    "schemark.config.json": NOT_GENERATED,
    [API]: description,
    "docs/a.md": "# A\n",
    ...files,
  });
}
