import { marked } from "../../support/parcel.js";
import { committed } from "./support.js";

export const CONFIG = "schemark.config.json";
export const DOC = "docs/kiln.md";
export const FIRING = { heat: 900, fuel: "gas" };

export const kiln = (properties = {}, keywords = {}) => ({
  ...keywords,
  type: "object",
  required: ["heat"],
  properties: { ...properties, heat: { type: "integer" }, fuel: { type: "string" } },
});

/** A committed project with these `versions`, and a doc that shows `kiln` unless `files` has another. */
export const versioned = (versions, files, settings = {}) =>
  committed({
    [CONFIG]: { generated: false, versions, ...settings },
    [DOC]: marked("check kiln", FIRING),
    ...files,
  });

/** A breaking edit. */
export const requireFuel = (project, file) => project.replace(file, '"required": [', '"required": ["fuel",');

/** What `verify --base HEAD` says, each finding as `severity code file`. */
export async function gate(project, ref = "HEAD") {
  const { findings } = await project.report(["verify", "--base", ref]);
  return findings.map(({ severity, code, file }) => `${severity} ${code} ${file}`);
}
