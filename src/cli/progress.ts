import type { Channel } from "./terminal.js";

/** A run that ends sooner than this shows no progress at all. */
const QUIET_MS = 300;
const REDRAW_MS = 100;
const ERASE_LINE = "\r\u001b[K";

export interface ProgressLine {
  show(step: string): void;
  clear(): void;
}

/** One line that says what a long run is doing. It prints nothing unless a person is watching. */
export function progressLine(channel: Channel, now: () => number = Date.now): ProgressLine {
  let nextDraw = now() + QUIET_MS;
  let isShown = false;
  return {
    show(step) {
      if (now() < nextDraw || !channel.isInteractive()) return;
      nextDraw = now() + REDRAW_MS;
      isShown = true;
      channel.write(`${ERASE_LINE}${step}…`);
    },
    clear() {
      if (isShown) channel.write(ERASE_LINE);
      isShown = false;
    },
  };
}
