import { capitalised } from "../../findings/wording.js";
import { normalised } from "../values/decoration.js";

const SIMPLE_NAME = /^[a-z]+$/;
const SIMPLE_LABEL = /^[A-Za-z\d]+(?: [A-Za-z\d]+)*$/;
const WORD_BREAK = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[\s_-]+/;
/** Characters that the parser could take for markup, a separator or a remark. */
const NOT_IN_LABEL = /[^\w ./@$+'\u00c0-\u1fff\u3040-\ud7ff-]+/g;
const SPACES = /[\s_]+/g;
const LONE_DASH = / -+ /g;
/** A label that starts with one of these could be read as a list item. */
const LEADING_MARKS = /^[ .+-]+/;

const VERSION = /^ v(\d+)$/;

/** Keeps labels distinct even when case and punctuation are ignored: a second "Name" becomes "Name v2". */
export class UniqueLabels {
  readonly #taken = new Set<string>();

  /** For each label that got a version, the same in plain words. */
  readonly #plain = new Map<string, string>();

  get count(): number {
    return this.#taken.size;
  }

  /** @param context Put before a label that is already in use: "Name" → "Owner / Name". */
  claim(label: string, context = ""): string {
    let unique = label;
    for (let count = 1; !this.#take(unique); count++) {
      unique = count === 1 && context !== "" ? `${context} / ${label}` : `${label} v${count + 1}`;
    }
    const [, number] = VERSION.exec(unique.slice(label.length)) ?? [];
    if (number !== undefined)
      this.#plain.set(
        unique,
        context === "" && number === "2" ? `Top level / ${label}` : `${label} no. ${number}`,
      );
    return unique;
  }

  /** A claimed label without the versions that `claim` gave: "Roles v2 item" → "Top level / Roles item". */
  plain(label: string): string {
    let plain = label;
    for (const [versioned, words] of [...this.#plain].reverse())
      if (`${plain} `.startsWith(`${versioned} `)) plain = words + plain.slice(versioned.length);
    return this.#taken.has(normalised(plain)) ? label : plain;
  }

  #take(label: string): boolean {
    const key = SIMPLE_LABEL.test(label) ? label.toLowerCase() : normalised(label);
    const isFree = !this.#taken.has(key);
    this.#taken.add(key);
    return isFree;
  }
}

export function tidied(text: string): string {
  return text
    .replace(NOT_IN_LABEL, " ")
    .replace(SPACES, " ")
    .replace(LONE_DASH, " ")
    .replace(LEADING_MARKS, "")
    .trim();
}

/** `createdAt` and `created_at` are both "Created at". */
export function labelOf(name: string): string {
  if (SIMPLE_NAME.test(name)) return capitalised(name);
  const words = name
    .split(WORD_BREAK)
    .map((word) => (word.length > 1 && word === word.toUpperCase() ? word : word.toLowerCase()));
  return capitalised(tidied(words.join(" ")) || "Value");
}
