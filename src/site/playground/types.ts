import type { Finding } from "../../findings/finding.js";
import type { Draft } from "../../schema/types.js";

/** All that the browser needs to run one schema's playground. It is published as JSON. */
export interface PlaygroundKit {
  readonly file: string;
  /** Which entry of the file; absent if the file is one schema. */
  readonly key?: string | undefined;
  readonly draft: Draft;
  readonly refs: Readonly<Record<string, string>>;
  /** The schema and all that it refers to, with the address of each raw file. */
  readonly schemas: readonly { readonly file: string; readonly href: string; readonly isDeclared: boolean }[];
  readonly templates?: PlaygroundTemplates | undefined;
  readonly samples: readonly {
    readonly name: string;
    readonly json: string;
    readonly markdown?: string | undefined;
  }[];
  /** Whether a rule or a route may read `context`. */
  readonly usesContext: boolean;
}

export interface PlaygroundTemplates {
  readonly main?: string | undefined;
  readonly variants: readonly (readonly [name: string, text: string])[];
  readonly partials: readonly (readonly [name: string, text: string])[];
}

export interface PlaygroundInput {
  readonly text: string;
  /** The `context` for rules and routes, as JSON or YAML. Blank for none. */
  readonly context: string;
  /** The format that the reader chose. Without one, the text itself decides. */
  readonly form?: InputFormat | undefined;
}

export type InputFormat = "JSON" | "YAML" | "Markdown";

export interface PlaygroundResult {
  /** The format in which the text was read. */
  readonly form: InputFormat;
  readonly ok: boolean;
  /** Errors first, then warnings, then notes. */
  readonly findings: readonly Finding[];
  /** The same value in another format: Markdown if the text was JSON or YAML, and JSON if it was Markdown. */
  readonly otherForm?: string | undefined;
  readonly variant?: string | undefined;
  readonly next?: string | undefined;
}

/** The worker is sent a kit first, and then inputs. It answers each message once. */
export type WorkerRequest = { readonly kit: PlaygroundKit } | { readonly input: PlaygroundInput };

export interface WorkerReply {
  readonly result?: PlaygroundResult;
  readonly failure?: string;
}
