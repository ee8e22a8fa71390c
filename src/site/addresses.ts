import { decoded, encodePath } from "../basics/paths.js";
import { CannotRunError } from "../findings/errors.js";

export const ASSETS = "_assets";
export const NOT_FOUND_PAGE = "404.html";
export const LLMS_FILE = "llms.txt";

const ORIGIN = /^https?:\/\/[^/]*/i;
const NOT_IN_A_BASE = /[?#\\]|(^|\/)\.\.(\/|$)/;
const EXTENSION = /\.[^./]+$/;

/** `repo`, `/repo` and `https://host.example/repo` all give `/repo/`. */
export function normalBase(written: string): string {
  const path = written.trim().replace(ORIGIN, "");
  if (NOT_IN_A_BASE.test(path))
    throw new CannotRunError(
      `"${written}" cannot be the site's base.`,
      "Give a plain path, such as /handbook/.",
    );
  const segments = path.split("/").filter((segment) => segment !== "" && segment !== ".");
  return `/${segments.map((segment) => `${encodePath(decoded(segment))}/`).join("")}`;
}

export function extensionOf(file: string): string {
  return EXTENSION.exec(file)?.[0].toLowerCase() ?? "";
}

export function withoutExtension(file: string): string {
  return file.replace(EXTENSION, "");
}

export function nameOf(file: string): string {
  return file.slice(file.lastIndexOf("/") + 1);
}

export function fragmentOf(anchor: string): string {
  return `#${encodeURIComponent(anchor.toWellFormed())}`;
}
