import type { Properties } from "hast";
import { imageSize } from "image-size";

export interface ImageSize {
  readonly width: number;
  readonly height: number;
}

/** From this EXIF orientation on, a browser turns a photo on its side. */
const FIRST_SIDEWAYS = 5;

/** In pixels. Undefined for a damaged file, or an SVG that states no size. */
export function sizeOfImage(bytes: Uint8Array): ImageSize | undefined {
  try {
    const { width, height, orientation = 1 } = imageSize(bytes);
    if (!(width > 0 && height > 0)) return undefined;
    return orientation < FIRST_SIDEWAYS ? { width, height } : { width: height, height: width };
  } catch {
    return undefined;
  }
}

/**
 * The attributes that keep an image's room free while it loads, so that a link to a heading below it lands there.
 * The author's own width or height stays. Undefined if the room cannot be known, as with `width="50%"`.
 */
export function roomFor(size: ImageSize | undefined, written: Properties): ImageSize | undefined {
  if (size === undefined) return undefined;
  const pixels = (length: unknown): number => Number(String(length).replace(/px$/, ""));
  let scale = 1;
  if (written.width !== undefined) scale = pixels(written.width) / size.width;
  else if (written.height !== undefined) scale = pixels(written.height) / size.height;
  if (!(scale > 0)) return undefined;
  return { width: Math.round(size.width * scale), height: Math.round(size.height * scale) };
}
