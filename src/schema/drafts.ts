import type { Draft } from "./types.js";

export const DRAFTS: readonly Draft[] = ["04", "06", "07", "2019-09", "2020-12"];
export const LATEST_DRAFT: Draft = "2020-12";

const DRAFT_URI =
  /^(?:https?:\/\/)?(?:www\.)?json-schema\.org\/draft[-/](0[467]|2019-09|2020-12)\/(?:hyper-)?schema\/?#?$/;
const LATEST_URI = /^https?:\/\/(?:json-schema\.org\/schema#?$|spec\.openapis\.org\/oas\/3\.[12]\/dialect\/)/;

/** The draft that a `$schema` names, whichever way its scheme and its final `#` are written. */
export function draftNamedBy(uri: string): Draft | undefined {
  return LATEST_URI.test(uri) ? LATEST_DRAFT : (DRAFT_URI.exec(uri)?.[1] as Draft | undefined);
}

export function uriOfDraft(draft: Draft): string {
  return isBefore(draft, "2019-09")
    ? `http://json-schema.org/draft-${draft}/schema`
    : `https://json-schema.org/draft/${draft}/schema`;
}

/** The names happen to sort in the order of publication. */
export function isBefore(draft: Draft, other: Draft): boolean {
  return draft < other;
}
