/** `a%20b` gives `a b`. People also write `%` without escaping it, so `100%` is returned as it is. */
export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Resolves `.` and `..` in a posix path: `a/./b/../c` gives `a/c`, and `a/../../b` gives `../b`. */
export function normalPath(path: string): string {
  const segments: string[] = [];
  for (const segment of path.split("/")) {
    if (segment === ".." && segments.length > 0 && segments.at(-1) !== "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  return segments.join("/");
}

/** A posix path as the path of a URL. */
export function encodePath(path: string): string {
  return path.toWellFormed().split("/").map(encodeURIComponent).join("/");
}

/** `a/b/c.md` gives `a/b`. A file at the root gives the empty string. */
export function folderOf(file: string): string {
  return file.slice(0, Math.max(0, file.lastIndexOf("/")));
}

/** By the usual endings: `.md`, `.mdx` and `.markdown`. */
export function isMarkdownFile(file: string): boolean {
  return /\.(?:mdx?|markdown)$/i.test(file);
}

/** `a/b/c.json` gives `a/` and `a/b/`. */
export function foldersAbove(file: string): string[] {
  return Array.from(file.matchAll(/\//g), ({ index }) => file.slice(0, index + 1));
}
