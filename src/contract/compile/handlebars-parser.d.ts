/** The parser alone. The rest of Handlebars would add a tenth to `schemark/contract` in a browser. */
declare module "handlebars/dist/cjs/handlebars/compiler/base.js" {
  export { parse } from "handlebars";
}
