/** The languages that people give to a fence whatever is in it. */
const PLAIN = /^(?:|http|te?xt|plain(?:text)?|none)$/i;
const OPENS_AS_JSON = /^\s*(?:\[\s*)*\{\s*"/;
const OPENS_AS_YAML = /^(?:[ \t]*(?:#.*|---[ \t]*)?\r?\n)*[ \t]*(?:- +)?[\w$./-]+:(?:\s|$)/;
const COMMAND_WITH_DATA = /^[ \t]*(?:[$%] +)?(?:(?:sudo +)?curl |[a-z][\w./-]* .*<<-? ?["']?\w+\b)/m;
const OPENS_AS_SCRIPT =
  /^\s*(?:\/\/.*\s+)*(?:module\.exports *=|export default |(?:const|let|var) +\w+|import .* from )/;

export function isPlainLanguage(fenceLanguage: string): boolean {
  return PLAIN.test(fenceLanguage);
}

/** Whether a text starts like a JSON object, or like an array of them. */
export function opensAsJson(text: string): boolean {
  return OPENS_AS_JSON.test(text);
}

export function opensAsYaml(text: string): boolean {
  return OPENS_AS_YAML.test(text);
}

/**
 * The language that a fence's text looks like, if its label does not say. A command is often labelled with the
 * language of the data that it sends.
 */
export function guessLanguage(text: string, fenceLanguage: string): "sh" | "js" | "yaml" | undefined {
  const isYaml = opensAsYaml(text);
  if (!isYaml && COMMAND_WITH_DATA.test(text)) return "sh";
  if (!isPlainLanguage(fenceLanguage)) return undefined;
  if (OPENS_AS_SCRIPT.test(text)) return "js";
  return isYaml ? "yaml" : undefined;
}
