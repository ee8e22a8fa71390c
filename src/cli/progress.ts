import { shortened } from "../findings/wording.js";
import { withProgress } from "../project/progress.js";
import { inert } from "../reporters/inert.js";
import type { Channel, Terminal } from "./terminal.js";

/** A run that ends sooner than this shows no progress at all. */
const QUIET_MS = 300;
const REDRAW_MS = 100;
/** A line that wraps cannot be erased. */
const LONGEST_STEP = 70;
const ERASE_LINE = "\r\u001b[K";

export interface ProgressLine {
  /** Steps that follow each other quickly are dropped, unless they are urgent. */
  show(step: string, isUrgent?: boolean): void;
  clear(): void;
}

/** One line that says what a long run is doing. It prints nothing unless a person is watching. */
export function progressLine(channel: Channel, now: () => number = Date.now): ProgressLine {
  const firstDraw = now() + QUIET_MS;
  let nextDraw = firstDraw;
  let isShown = false;
  return {
    show(step, isUrgent) {
      if (now() < (isUrgent ? firstDraw : nextDraw) || !channel.isInteractive()) return;
      nextDraw = now() + REDRAW_MS;
      isShown = true;
      channel.write(`${ERASE_LINE}${shortened(inert(step), LONGEST_STEP)}…`);
    },
    clear() {
      if (isShown) channel.write(ERASE_LINE);
      isShown = false;
    },
  };
}

/** Runs a command with a progress line, which is erased before the command prints anything. */
export async function showingProgress<Result>(
  terminal: Terminal,
  run: (terminal: Terminal) => Promise<Result>,
  now?: () => number,
): Promise<Result> {
  if (!terminal.err.isInteractive()) return run(terminal);
  const line = progressLine(terminal.err, now);
  const erasing = (channel: Channel): Channel => ({
    ...channel,
    write(text) {
      line.clear();
      channel.write(text);
    },
  });
  const shared = { ...terminal, out: erasing(terminal.out), err: erasing(terminal.err) };
  return withProgress(line.show, () => run(shared)).finally(line.clear);
}
