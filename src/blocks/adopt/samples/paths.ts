import { isMarkdownFile } from "../../../basics/paths.js";
import { languageOfName } from "../../../data/file.js";
import { wordsOf } from "../words.js";

/** What a file's path says about the data in it. */
export type SamplePurpose = "wrong" | "shown" | "test" | "unknown";

/** Lock files, package manifests and the settings of well-known tools. */
const TOOL_FILE =
  /(?:^|\/)(?:[\w.-]*[.-]lock\.\w+|npm-shrinkwrap\.json|(?:package|composer|bower|deno|biome|lerna|nx|turbo|renovate)\.json[c5]?|[jt]sconfig[\w.-]*\.json|pnpm-workspace\.yaml|(?:cargo|pyproject|gopkg)\.toml|(?:pubspec|chart)\.yaml|schemark\.[\w.]+)$/i;
/** Other people's files, and what a build or a test run wrote. */
export const UNOWNED_FOLDER = /(?:^|\/)(?:vendor|third[_-]party|dist|\.?venv|site-packages|__snapshots__)\//i;
const TOOL_FOLDER = /(?:^|\/)(?:\.vscode|\.idea|\.github\/(?:workflows|ISSUE_TEMPLATE))\//i;

const WRONG = /\b(?:invalid|bad|negative|wrong|broken|malformed|incorrect)\b/;
/** `build-failed.json` may be a valid event, so these count only as a folder's name. */
const WRONG_FOLDER = /(?:^|\/)(?:(?:should[_-]?)?fail(?:s|ing|ures)?|rejected|counter-?examples)\//i;
const SHOWN = /\b(?:examples?|samples?|conformance|demos?|valid|positive|good|pass(?:ing)?)\b/;
const TEST = /\b(?:tests?|testdata|testing|fixtures?|mocks?|golden|snapshots?)\b/;

const OVERLAY = /\b(?:patch(?:es)?|overlays?|overrides?|partial)\b/;

/** Whether a file is JSON or YAML under the name that its format gives it. */
export function hasOwnExtension(file: string): boolean {
  return /\.(?:\w+json|jsonld|cff|gltf|sarif|webmanifest)$|(?:^|\/)\.[\w-]+rc$/i.test(file);
}

export function mayBeSample(file: string): boolean {
  const holdsData = languageOfName(file) !== undefined || isMarkdownFile(file) || hasOwnExtension(file);
  return holdsData && ![TOOL_FILE, TOOL_FOLDER, UNOWNED_FOLDER].some((pattern) => pattern.test(file));
}

export function purposeOf(file: string): SamplePurpose {
  const words = wordsOf(file).join(" ");
  if (WRONG.test(words) || WRONG_FOLDER.test(file)) return "wrong";
  // `examples/test-run.json` is shown, but `test/example.json` is test data.
  const folders = wordsOf(folderPrefixOf(file)).join(" ");
  if (SHOWN.test(folders)) return "shown";
  if (TEST.test(words)) return "test";
  return SHOWN.test(words) ? "shown" : "unknown";
}

/** `a/b/c.json` and `a/b/c/` give `a/b/`. A file at the root gives the empty string. */
export function folderPrefixOf(path: string): string {
  return path.slice(0, path.slice(0, -1).lastIndexOf("/") + 1);
}

/** Whether a file is merged over another, and so holds only what differs: Helm values, or a patch. */
export function isOverlay(file: string, schemaFile: string): boolean {
  if (!isHelmValues(schemaFile)) return OVERLAY.test(wordsOf(file).join(" "));
  return file !== `${folderPrefixOf(schemaFile)}values.yaml`;
}

export function isHelmValues(schemaFile: string): boolean {
  return /(?:^|\/)values\.schema\.json$/.test(schemaFile);
}
