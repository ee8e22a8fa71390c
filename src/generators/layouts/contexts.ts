/**
 * What each layout is given. Texts are ready for where the default layout puts them: cells fit a table row,
 * and the rest is safe Markdown. A flag that is off is absent.
 */
export interface Contexts {
  fields: FieldsContext;
  enum: EnumContext;
  rules: RulesContext;
  "example-list": ExamplesContext;
  reference: ReferenceContext;
  section: SectionContext;
  example: { readonly text: string; readonly language: string };
  "example-markdown": { readonly text: string };
  template: { readonly text: string; readonly variant: string };
  types: { readonly types: readonly TypeContext[] };
  "types-file": {
    readonly source: string;
    readonly imports: readonly ClauseContext[];
    readonly types: readonly TypeContext[];
  };
  "types-index": { readonly exports: readonly (ClauseContext & { readonly isEnum?: true })[] };
  "release-notes": ReleaseNotesContext;
}

export interface FieldsContext {
  readonly fields: readonly {
    readonly path: string;
    readonly name: string;
    readonly type: string;
    readonly required: string;
    readonly isRequired?: true;
    readonly constraints: string;
    readonly description: string;
  }[];
}

export interface EnumContext {
  readonly values: readonly {
    readonly value: string;
    readonly label: string;
    readonly description: string;
  }[];
  readonly hasLabels?: true;
}

export interface RulesContext {
  readonly rules: readonly {
    readonly id: string;
    readonly place: string;
    readonly rule: string;
    readonly message: string;
  }[];
  readonly routes: readonly { readonly when: string; readonly next: string }[];
  readonly hasIds?: true;
  readonly hasPlaces?: true;
}

export interface ExamplesContext {
  readonly examples: readonly { readonly name: string; readonly json: string; readonly fence: string }[];
}

export interface SectionContext extends FieldsContext, EnumContext {
  readonly title: string;
  readonly description: string;
  readonly summary: string;
  readonly variants: readonly {
    readonly name: string;
    readonly when: string;
    readonly description: string;
  }[];
  readonly hasVariantConditions?: true;
  readonly hasVariantDescriptions?: true;
  /** The fields that all cases share. `fields` has those of the cases too, each with its condition. */
  readonly shared: FieldsContext;
  readonly casesLead: string;
  readonly cases: readonly (FieldsContext & {
    readonly marks: string;
    readonly title: string;
    readonly description: string;
    readonly summary: string;
  })[];
}

export interface ReferenceContext extends SectionContext, RulesContext, ExamplesContext {
  readonly source: string;
  readonly id: string;
  readonly version: string;
  readonly hasRules?: true;
  readonly definitions: readonly SectionContext[];
}

export interface ReleaseNotesContext {
  readonly schemas: readonly {
    readonly name: string;
    readonly from: string;
    readonly to: string;
    readonly isBumped?: true;
    readonly verdict: string;
    readonly bump: string;
    readonly groups: readonly {
      readonly impact: string;
      readonly title: string;
      readonly changes: readonly ChangeContext[];
    }[];
  }[];
}

interface ChangeContext {
  readonly message: string;
  readonly place: string;
  /** Indented to stand in a list item. */
  readonly witness: string;
  readonly fence: string;
  readonly isForward?: true;
}

interface TypeContext {
  readonly name: string;
  readonly code: string;
}

interface ClauseContext {
  readonly names: string;
  readonly from: string;
}

/** A context with every part present. */
type FullContext<Context> = Context extends object
  ? { [Key in keyof Context]-?: FullContext<Context[Key]> }
  : Context;

const FIELDS: FullContext<FieldsContext> = {
  fields: [
    { path: "", name: "", type: "", required: "", isRequired: true, constraints: "", description: "" },
  ],
};
const ENUM: FullContext<EnumContext> = {
  values: [{ value: "", label: "", description: "" }],
  hasLabels: true,
};
const RULES: FullContext<RulesContext> = {
  rules: [{ id: "", place: "", rule: "", message: "" }],
  routes: [{ when: "", next: "" }],
  hasIds: true,
  hasPlaces: true,
};
const EXAMPLES: FullContext<ExamplesContext> = { examples: [{ name: "", json: "", fence: "" }] };
const SECTION: FullContext<SectionContext> = {
  ...FIELDS,
  ...ENUM,
  title: "",
  description: "",
  summary: "",
  variants: [{ name: "", when: "", description: "" }],
  hasVariantConditions: true,
  hasVariantDescriptions: true,
  shared: FIELDS,
  casesLead: "",
  cases: [{ ...FIELDS, marks: "", title: "", description: "", summary: "" }],
};
const TYPES = [{ name: "", code: "" }];
const CLAUSES = [{ names: "", from: "" }];
const CHANGE: FullContext<ChangeContext> = {
  message: "",
  place: "",
  witness: "",
  fence: "",
  isForward: true,
};
const GROUPS = [{ impact: "", title: "", changes: [CHANGE] }];

/**
 * Sample contexts, against which a layout's paths are checked. The compiler keeps them in step with the types
 * above.
 */
export const SAMPLE_CONTEXTS: FullContext<Contexts> = {
  fields: FIELDS,
  enum: ENUM,
  rules: RULES,
  "example-list": EXAMPLES,
  section: SECTION,
  reference: {
    ...SECTION,
    ...RULES,
    ...EXAMPLES,
    source: "",
    id: "",
    version: "",
    hasRules: true,
    definitions: [SECTION],
  },
  example: { text: "", language: "" },
  "example-markdown": { text: "" },
  template: { text: "", variant: "" },
  types: { types: TYPES },
  "types-file": { source: "", imports: CLAUSES, types: TYPES },
  "types-index": { exports: CLAUSES.map((clause) => ({ ...clause, isEnum: true })) },
  "release-notes": {
    schemas: [{ name: "", from: "", to: "", isBumped: true, verdict: "", bump: "", groups: GROUPS }],
  },
};
