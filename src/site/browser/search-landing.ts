import { decoded } from "../../basics/paths.js";
import { folded } from "../search-words.js";
import { recallValue, rememberValue } from "./storage.js";

interface SoughtWord {
  readonly path: string;
  readonly word: string;
}

const KEY = "sought";
/** Also the `URL` of `schemaURL`, and each character of a script that has no spaces. */
const WORD_START = /(?<![\p{Ll}\p{Lu}\p{N}])\S|\p{Lu}/gu;

/** Call this as a result's link is followed. Its page then shows the word, which may be far below the heading. */
export function landOn(word: string, link: HTMLAnchorElement, click: MouseEvent): void {
  if (click.ctrlKey || click.metaKey || click.shiftKey) return;
  if (link.pathname === location.pathname) {
    click.preventDefault();
    location.hash = link.hash;
    showWord(word);
  } else {
    rememberValue(KEY, { path: link.pathname, word } satisfies SoughtWord);
  }
}

export function finishLanding(): void {
  // Until the page has loaded, the browser may still scroll to the heading.
  addEventListener("pageshow", () => {
    const sought = recallValue<SoughtWord>(KEY);
    rememberValue(KEY, undefined);
    if (sought?.path === location.pathname) showWord(sought.word);
  });
}

function showWord(word: string): void {
  const match = firstMatch(word);
  const parent = match?.startContainer.parentElement;
  if (!match || !parent) return;
  for (let fold = parent.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
  CSS.highlights?.set("found", new Highlight(match));
  // A long line of code or a wide table scrolls by itself.
  const box = parent.closest("pre, .table");
  const { left, right } = match.getBoundingClientRect();
  const edges = box?.getBoundingClientRect();
  if (edges && right > edges.right) box?.scrollBy(left - edges.left - edges.width / 3, 0);
  const { top, bottom } = match.getBoundingClientRect();
  const header = Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
  if (top < header / 2 || bottom > innerHeight) scrollBy(0, top - innerHeight / 3);
}

/** The first place, from the address's anchor on, where a word starts with these letters. */
function firstMatch(word: string): Range | undefined {
  const article = document.querySelector("article");
  if (article === null || word === "") return undefined;
  const texts = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  texts.currentNode = document.getElementById(decoded(location.hash.slice(1))) ?? article;
  const wanted = folded(word);
  while (texts.nextNode()) {
    const text = texts.currentNode as Text;
    if (!folded(text.data).includes(wanted)) continue;
    for (const { index } of text.data.matchAll(WORD_START)) {
      const end = Math.min(index + word.length, text.length);
      if (folded(text.data.slice(index, end)) !== wanted) continue;
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, end);
      return range;
    }
  }
  return undefined;
}
