import { extensionOf, nameOf } from "./addresses.js";

/* Which of the project's files a link may put on the web. A site can be public though its repository is not. */

export const IMAGES = [".apng", ".avif", ".bmp", ".gif", ".ico", ".jpeg", ".jpg", ".png", ".svg", ".webp"];
const MEDIA = [".mov", ".mp3", ".mp4", ".pdf", ".wav", ".webm"];
const ARCHIVES = [".gz", ".tgz", ".zip"];
const HIDDEN = /(^|\/)\.[^./]/;
const IN_DOCS_FOLDER = /(^|\/)(docs?|documentation)\//i;
const FOR_THE_PUBLIC = /^(licen[cs]e|copying|notice|changelog|contributing)(-[a-z\d]+)?(\.md|\.txt)?$/i;
const FORM_OF_HOST = /(^|\/)(issue|pull_request|merge_request)_template(\.md$|s?\/)/i;

/** Whether a doc is what GitHub or GitLab fills a new issue or pull request with. It is checked, but is no page. */
export function isRequestTemplate(file: string): boolean {
  return FORM_OF_HOST.test(file);
}

/** Whether a file is plainly meant for readers. Source code, data and settings elsewhere in the project are not. */
export function isPublishable(file: string): boolean {
  const extension = extensionOf(file);
  // Logos and screenshots are often kept in `.github/`.
  if (IMAGES.includes(extension)) return true;
  if (HIDDEN.test(file)) return false;
  return MEDIA.includes(extension) || IN_DOCS_FOLDER.test(file) || FOR_THE_PUBLIC.test(nameOf(file));
}

/** Whether a file is published as it is. Any other is better read in the repository, or else as plain text. */
export function isAttachment(file: string): boolean {
  return [IMAGES, MEDIA, ARCHIVES].some((extensions) => extensions.includes(extensionOf(file)));
}
