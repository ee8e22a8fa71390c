/** These names have a space, so they cannot clash with a field that a template reads. */
export const AS_TEXT = "as text";
export const IS_THERE = "is there";

/** `@first` and `@last` are flags and not values, so `false` must stay false. */
const LOOP_FLAG = /^@.*(first|last)$/;

/**
 * Changes a parsed layout in place, so that `{{value}}` prints through `asText`, unescaped, and `{{#if value}}`
 * asks `isThere`. In plain Handlebars, `{{code}}` would call the helper instead of reading the field, and
 * `{{a}}{{b}}` with 1 and 2 would print 3.
 */
export function rewrite(program: hbs.AST.Program | undefined): void {
  for (const statement of program?.body ?? []) {
    if (statement.type === "MustacheStatement") {
      rewriteMustache(statement as hbs.AST.MustacheStatement);
    } else if ("program" in statement) {
      const block = statement as hbs.AST.BlockStatement;
      const [test] = block.params;
      const isTest = block.path?.original === "if" || block.path?.original === "unless";
      if (isTest && test?.type === "PathExpression" && !LOOP_FLAG.test(originalOf(test))) {
        block.params = [call(IS_THERE, [test], test.loc)];
      }
      rewrite(block.program);
      rewrite(block.inverse);
    }
  }
}

function rewriteMustache(mustache: hbs.AST.MustacheStatement): void {
  const { path, params, loc } = mustache;
  const value = params.length === 0 ? path : call(originalOf(path), params, loc);
  Object.assign(mustache, { path: pathTo(AS_TEXT, loc), params: [value], escaped: false });
}

/** The name of a helper, a partial or a value, as it is written. */
export function originalOf(expression: hbs.AST.Expression): string {
  return String((expression as hbs.AST.PathExpression).original);
}

function call(helper: string, params: hbs.AST.Expression[], loc: hbs.AST.SourceLocation): hbs.AST.Expression {
  return { type: "SubExpression", path: pathTo(helper, loc), params, loc } as hbs.AST.SubExpression;
}

function pathTo(name: string, loc: hbs.AST.SourceLocation): hbs.AST.PathExpression {
  return { type: "PathExpression", data: false, depth: 0, parts: [name], original: name, loc };
}
