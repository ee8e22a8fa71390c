import type { Finding } from "../../findings/finding.js";
import type { Draft } from "../../schema/types.js";

/** What the browser needs to make a schema's contract. It is published as JSON. */
export interface Kit {
  readonly file: string;
  /** Which entry of the file; absent if the file is one schema. */
  readonly key?: string | undefined;
  readonly draft: Draft;
  readonly refs: Readonly<Record<string, string>>;
  /** The schema and all that it refers to, with the address of each raw file. */
  readonly schemas: readonly { readonly file: string; readonly href: string; readonly isDeclared: boolean }[];
  readonly templates?: KitTemplates | undefined;
  readonly samples: readonly {
    readonly name: string;
    readonly json: string;
    readonly markdown?: string | undefined;
  }[];
  /** Whether a rule or a route may read `context`. */
  readonly usesContext: boolean;
}

export interface KitTemplates {
  readonly main?: string | undefined;
  readonly variants: readonly (readonly [name: string, text: string])[];
  readonly partials: readonly (readonly [name: string, text: string])[];
}

export interface Attempt {
  readonly text: string;
  /** JSON or YAML; blank for none. */
  readonly context: string;
}

type Form = "JSON" | "YAML" | "Markdown";

export interface Verdict {
  /** What the text was taken for. */
  readonly form: Form;
  readonly ok: boolean;
  readonly findings: readonly Finding[];
  /** Markdown for data, and JSON for Markdown. */
  readonly otherForm?: string | undefined;
  readonly variant?: string | undefined;
  readonly next?: string | undefined;
}

/** The worker is sent a kit first, and then attempts. It answers each message once. */
export type Request = { readonly kit: Kit } | { readonly attempt: Attempt };

export interface Reply {
  readonly verdict?: Verdict;
  readonly failure?: string;
}
