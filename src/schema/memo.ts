export { appendTo, memoised } from "../basics/collections.js";
