import { cached } from "../../basics/collections.js";
import { isJsonObject, type Json, memberOf } from "../../data/json.js";
import type { Fence } from "../../markdown/types.js";
import type { FenceContents } from "./fence-data.js";
import type { PartMatch } from "./mixed.js";
import { type Selection, selectionsIn } from "./selections.js";
import type { Target } from "./targets.js";
import { isCommonplace } from "./words.js";

/** One match may be chance. */
const LEAST_PRECEDENTS = 2;
const LONGEST_TAG = 100;
const SECTION = /^(?:\/[^/*]+){2}$/;

/** A block that no schema accounts for as a whole. */
export interface UnsettledBlock {
  readonly shown: FenceContents;
  /** The matches of its nested parts. */
  readonly matches: readonly PartMatch[];
}

/** The blocks that show one target. They are kept in sets, since a block's matching may be stopped and started again. */
class Usage {
  readonly byDoc = new Map<string, Set<Fence>>();
  readonly byTopKey = new Map<string, Set<Fence>>();
  readonly fences = new Set<Fence>();
}

/** What the blocks of a project were matched with, each by itself. */
export class Precedents {
  readonly unsettled = new Map<Fence, UnsettledBlock>();
  readonly #usages = new Map<Target, Usage>();
  readonly #byTag = new Map<string, Map<Fence, Target>>();
  #usual: Target[] | undefined;

  add(fence: Fence, shown: FenceContents, matches: readonly PartMatch[]): void {
    for (const { target, within, values } of matches) {
      if (within !== "") {
        const selection = selectionsOf(shown).find((each) => each.within === within);
        for (const tag of selection ? tagsOf(selection) : [])
          cached(this.#byTag, tag, () => new Map()).set(fence, target);
      }
      const { byDoc, byTopKey, fences } = cached(this.#usages, target, () => new Usage());
      fences.add(fence);
      cached(byDoc, shown.around.file, () => new Set()).add(fence);
      for (const key of values.filter(isJsonObject).flatMap(Object.keys))
        cached(byTopKey, key, () => new Set()).add(fence);
    }
  }

  /** The targets that several blocks show. Ask once all blocks are added. */
  get usual(): readonly Target[] {
    this.#usual ??= [...this.#usages.keys()].filter((target) => this.isUsual(target));
    return this.#usual;
  }

  isUsual(target: Target): boolean {
    return this.usesOf(target) >= LEAST_PRECEDENTS;
  }

  usesOf(target: Target): number {
    return this.#usages.get(target)?.fences.size ?? 0;
  }

  isShownIn(file: string, target: Target): boolean {
    return this.#usages.get(target)?.byDoc.has(file) === true;
  }

  /** Whether several blocks of the target have this key at their top. */
  isUsualKey(key: string, target: Target): boolean {
    return (this.#usages.get(target)?.byTopKey.get(key)?.size ?? 0) >= LEAST_PRECEDENTS;
  }

  /**
   * If the `options` beside `"plugin": "kiln"` were a kiln's each time, they are so once more, even where all their keys
   * are out of date.
   */
  taggedParts(shown: FenceContents): { selection: Selection; target: Target }[] {
    if (this.#byTag.size === 0) return [];
    return selectionsOf(shown).flatMap((selection) => {
      const targets = tagsOf(selection).map((tag) => [...(this.#byTag.get(tag)?.values() ?? [])]);
      const [target, other] = new Set(targets.flat());
      // Each string counts, since `"test": "*.css"` may also stand beside the options of another plugin.
      const isAgreed = other === undefined && targets.every(({ length }) => length >= LEAST_PRECEDENTS);
      return target && isAgreed ? { selection, target } : [];
    });
  }
}

function selectionsOf({ documents }: FenceContents): Selection[] {
  return selectionsIn(
    documents.map(({ value }) => value),
    () => true,
  );
}

/**
 * The strings that stand beside all the values, each with its key and with theirs. A section such as `tool.kiln`, with
 * nothing beside it, is told by its path.
 */
function tagsOf({ within, wrappers: [first, ...others] = [] }: Selection): string[] {
  const step = within.slice(within.lastIndexOf("/"));
  const isSection = SECTION.test(within) && !isCommonplace(step) && Object.keys(first ?? {}).length === 1;
  if (isSection) return [within];
  const isShared = (key: string, value: Json): boolean =>
    others.every((each) => memberOf(each, key) === value);
  return Object.entries(isJsonObject(first) ? first : {})
    .filter(
      ([key, value]) => typeof value === "string" && value.length <= LONGEST_TAG && isShared(key, value),
    )
    .map(([key, value]) => `${step} ${key}=${value}`);
}
