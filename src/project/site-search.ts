import { encodePath } from "../basics/paths.js";
import { CannotRunError } from "../findings/errors.js";
import { ASSETS } from "../site/addresses.js";
import type { Searchable } from "../site/build.js";
import { splitAtNames, WORD_SIGNS } from "../site/search-words.js";
import type { SiteFiles } from "../site/types.js";
import { reasonOf } from "./system-errors.js";

/** The site has a search box of its own, and runs Pagefind without its worker. */
const UNUSED_FILE = /^pagefind-(.*ui|highlight|worker)\./;

/** Pagefind's index and the script that reads it. Pagefind is a program, which this starts and stops. */
export async function searchFiles(
  pages: readonly Searchable[],
  language: string,
  onProgress: (done: number) => void,
): Promise<SiteFiles> {
  const { close, createIndex } = await import("pagefind");
  try {
    const { index } = succeeded(
      await createIndex({ forceLanguage: language, includeCharacters: WORD_SIGNS }),
    );
    if (index === undefined) throw new Error("it gave no index");
    for (const [position, { route, html }] of pages.entries()) {
      onProgress(position + 1);
      const url = route === "" ? "/" : `/${encodePath(route)}/`;
      succeeded(await index.addHTMLFile({ url, content: `<html><body>${splitAtNames(html)}</body></html>` }));
    }
    const { files } = succeeded(await index.getFiles());
    return new Map(
      files
        .filter(({ path }) => !UNUSED_FILE.test(path))
        .map(({ path, content }) => [`${ASSETS}/search/${path.replaceAll("\\", "/")}`, content]),
    );
  } catch (error) {
    const hint = "Install Schemark with its optional dependencies, which hold Pagefind's program.";
    throw new CannotRunError(`Pagefind could not build the search index: ${reasonOf(error)}`, hint);
  } finally {
    await close();
  }
}

function succeeded<Response extends { errors: string[] }>(response: Response): Response {
  if (response.errors.length > 0) throw new Error(response.errors.join(" "));
  return response;
}
