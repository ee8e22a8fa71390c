import type { Catalog, Need } from "../../blocks/types.js";
import type { Codec } from "../../contract/types.js";
import type { Layouts } from "../../generators/layouts.js";
import type { SchemaNode } from "../../schema/types.js";

/** What the check of one doc asked of the project. While the answers stay the same, so does the doc's result. */
export class DocUses {
  /** As markers and bindings write them, such as `parcel#/$defs/stop`. */
  readonly targets = new Set<string>();
  /** The config's bindings that fitted a block, by index. */
  readonly bindings = new Set<number>();
  /** The text of each JSON or YAML fence with no marker and no binding: it may name a schema by itself. */
  readonly unmarkedData: string[] = [];
  /** A Markdown fence with no marker may be a copy of any template. */
  hasUnmarkedMarkdown = false;
  /** Whether a block went through a template or a layout. */
  usesTemplates = false;
  hasInclude = false;
}

/** Passes a doc's questions on to the project's catalog, and notes them in `uses`. */
export class NotingCatalog implements Catalog {
  constructor(
    private readonly catalog: Catalog,
    private readonly uses: DocUses,
  ) {}

  get layouts(): Layouts {
    const { layouts } = this.catalog;
    this.uses.usesTemplates = true;
    return {
      ...layouts,
      include: (...request) => {
        this.uses.hasInclude = true;
        return layouts.include(...request);
      },
    };
  }

  resolve(target: string, need?: Need): ReturnType<Catalog["resolve"]> {
    this.uses.targets.add(target);
    return this.catalog.resolve(target, need);
  }

  codecOf(node: SchemaNode): Codec | undefined {
    this.uses.usesTemplates = true;
    return this.catalog.codecOf(node);
  }
}
