import type { Root } from "hast";
import rehypeSanitize, { defaultSchema, type Options } from "rehype-sanitize";
import { elementsIn } from "./nodes.js";

/** GitHub's rules, with figures, abbreviations and a fence's info string let through. */
function rules(): Options {
  const { protocols, tagNames, strip } = defaultSchema;
  const attributes = defaultSchema.attributes ?? {};
  const shortcuts = ["accessKey", "tabIndex"];
  return {
    ...defaultSchema,
    tagNames: [...(tagNames ?? []), "abbr", "caption", "figcaption", "figure", "mark", "small", "u"],
    attributes: {
      ...attributes,
      "*": (attributes["*"] ?? []).filter((name) => !shortcuts.includes(String(name))),
      code: [...(attributes.code ?? []), "dataInfo"],
    },
    protocols: {
      ...protocols,
      href: [...(protocols?.href ?? []), "HTTP", "HTTPS", "ftp", "tel"],
      src: [...(protocols?.src ?? []), "HTTP", "HTTPS", "data"],
    },
    strip: [...(strip ?? []), "style", "svg", "template", "title"],
    clobberPrefix: "",
  };
}

/** Removes what could run, restyle the page, or shadow a global such as `document.title` (DOM clobbering). */
export function sanitised(tree: Root): Root {
  const safe = rehypeSanitize(rules())(tree);
  // Ids keep their spelling, so that links to them work. Only a `name` can shadow a member of `document`.
  for (const { tagName, properties } of elementsIn(safe)) {
    if (tagName === "a" && properties.name !== undefined) properties.id ??= properties.name;
    properties.name = undefined;
  }
  return safe;
}
