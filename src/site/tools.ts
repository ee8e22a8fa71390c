import type { Finding } from "../findings/finding.js";
import type { Links } from "./links.js";
import type { Output } from "./output.js";
import type { Theme } from "./theme.js";

/** What the pages of one build share. */
export interface PageTools {
  readonly output: Output;
  readonly links: Links;
  readonly theme: Theme;
  readonly findings: Finding[];
}
