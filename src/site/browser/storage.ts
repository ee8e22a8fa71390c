type StorageArea = "localStorage" | "sessionStorage";

/** A browser may refuse storage, and then nothing is remembered. */
export function recall(area: StorageArea, key: string): string | null {
  try {
    return window[area].getItem(`schemark-${key}`);
  } catch {
    return null;
  }
}

export function remember(area: StorageArea, key: string, value: string): void {
  try {
    window[area].setItem(`schemark-${key}`, value);
  } catch {
    // The choice still holds for this page.
  }
}

/** A value that lasts as long as the browser's tab. */
export function recallValue<Value>(key: string): Value | undefined {
  return JSON.parse(recall("sessionStorage", key) ?? "null") ?? undefined;
}

export function rememberValue(key: string, value: unknown): void {
  remember("sessionStorage", key, JSON.stringify(value ?? null));
}
