import { type FormatName, fullFormats } from "ajv-formats/dist/formats.js";
import { patternError } from "./patterns.js";

const TIME_FORMATS = ["time", "date-time", "iso-time", "iso-date-time"] as const;
const WEB_ADDRESS = /^(?:https?|ftp):\/\/[^\s/?#\\]+(?:[/?#]\S*)?$/i;
const MAILBOX =
  /^(?:[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w!#$%&'*+/=?^`{|}~-]+)*|"(?:[ !#-[\]-~]|\\[ -~])*")@([^@]+)$/;
const ADDRESS_LITERAL = /^\[(IPv6:)?(.*)\]$/i;
const BASE_64 = /^[A-Za-z\d+/]*={0,2}$/;
const TEMPLATE_EXPRESSION = /\{[^{}]*\}/g;

type TextTest = (text: string) => boolean;

/** In place of the tests of ajv-formats that refuse valid values. */
const OWN_TESTS: ReadonlyMap<string, TextTest> = new Map([
  ...TIME_FORMATS.map((name) => [name, (text: string) => isTime(name, text)] as const),
  ["url", isUrl],
  ["email", isEmail],
  ["uri", isUri],
  ["uri-template", isUriTemplate],
  ["regex", isRegex],
  ["byte", isBase64],
]);

/** Every text fits a format that is unknown, or that is for numbers. */
export function fitsFormat(format: string, text: string): boolean {
  const ownTest = OWN_TESTS.get(format);
  if (ownTest !== undefined) return ownTest(text);
  return !Object.hasOwn(fullFormats, format) || fits(format as FormatName, text);
}

/** Calls the test of ajv-formats itself, since loading Ajv to do so would take a fifth of a small run. */
function fits(format: FormatName, text: string): boolean {
  const definition = fullFormats[format];
  if (definition === true) return true;
  const isDetailed = typeof definition === "object" && "validate" in definition;
  if (isDetailed && definition.type === "number") return true;
  const test = (isDetailed ? definition.validate : definition) as RegExp | TextTest;
  return test instanceof RegExp ? test.test(text) : test(text);
}

/** The fraction is cut short, because ajv-formats would round a long one such as 59.999… up to second 60. */
function isTime(format: FormatName, text: string): boolean {
  return fits(format, text.replace(/(\.\d)\d+/, "$1"));
}

/** Any host will do: `localhost`, `10.0.0.1` and `[::1]` too. */
function isUrl(text: string): boolean {
  if (!WEB_ADDRESS.test(text)) return false;
  try {
    return new URL(text).hostname !== "";
  } catch {
    return false;
  }
}

/** RFC 5321, which allows `root@localhost`, `"a b"@example.com` and `me@[192.0.2.1]`. */
function isEmail(text: string): boolean {
  const domain = MAILBOX.exec(text)?.[1];
  if (domain === undefined) return false;
  const [, isIpv6, address] = ADDRESS_LITERAL.exec(domain) ?? [];
  if (address !== undefined) return fits(isIpv6 ? "ipv6" : "ipv4", address);
  return fits("hostname", domain) && !domain.endsWith(".");
}

/** RFC 3986 allows an empty path, as in `magnet:?dn=kiln`. ajv-formats does not, so it is given one. */
function isUri(text: string): boolean {
  return fits("uri", text.replace(/^[^:/?#]+:(?=[?#]|$)/, "$&/"));
}

/** RFC 6570 allows a dot inside a name, as in `{shelf.id}`, and an apostrophe between expressions. */
function isUriTemplate(text: string): boolean {
  const undotted = text.replace(TEMPLATE_EXPRESSION, (expression) =>
    expression.replace(/(?<=\w)\.(?=[\w%])/g, "_"),
  );
  return fits("uri-template", undotted.replaceAll("'", "!"));
}

/** Whatever the `pattern` keyword takes, except `\Z`, an anchor that JavaScript lacks. */
function isRegex(text: string): boolean {
  return patternError(text) === undefined && !text.match(/\\./gs)?.includes("\\Z");
}

/** It may be wrapped over several lines, and each of them counts. */
function isBase64(text: string): boolean {
  const joined = text.replace(/\r?\n/g, "");
  return joined.length % 4 === 0 && BASE_64.test(joined);
}
