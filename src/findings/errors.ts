import type { Finding } from "./finding.js";

/** The job could not start or finish: bad usage, a bad config, an unknown target, an I/O error. Exit 3. */
export class CannotRunError extends Error {
  override readonly name = "CannotRunError";

  constructor(
    message: string,
    /** What to do about it. */
    readonly hint?: string,
  ) {
    super(message);
  }
}

/** Thrown by the library calls that have no result to carry findings in, such as `render`. */
export class ContractError extends Error {
  override readonly name = "ContractError";

  constructor(readonly findings: readonly Finding[]) {
    super(findings.map((finding) => `${finding.code}: ${finding.message}`).join("\n"));
  }
}
