import { normalPath } from "../basics/paths.js";
import type { Source } from "../findings/source.js";

export interface ReportOptions {
  /** The text of a finding's file, for its code frame. */
  sourceOf(file: string): Source | undefined;
  readonly colour: boolean;
  /** Schemark's own version. */
  readonly version: string;
  /** The root's path inside the git repository, which is where GitHub and SARIF viewers look for files. */
  readonly pathPrefix?: string;
  /** Replaces the text format's last line; "" leaves it out. */
  readonly summary?: string;
  /** How many further places of one cause the text format lists. By default, all. */
  readonly mostPlaces?: number | undefined;
}

const ABSOLUTE = /^(?:\/|[A-Za-z]:\/)/;

export function isAbsolute(file: string): boolean {
  return ABSOLUTE.test(file);
}

export function repositoryPath(file: string, { pathPrefix = "" }: ReportOptions): string {
  return isAbsolute(file) ? file : normalPath(`${pathPrefix}/${file}`);
}
