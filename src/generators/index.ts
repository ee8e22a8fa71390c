export { included } from "./include.js";
export { enumTable, exampleBody, exampleList, fieldsTable, rulesTables } from "./tables.js";
export { typesDifference } from "./types/difference.js";
export { typesBlock } from "./types/modules.js";
