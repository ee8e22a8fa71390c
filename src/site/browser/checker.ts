import type { Attempt, Kit, Reply, Request } from "../playground/types.js";
import { assetUrl } from "./dom.js";

const PATIENCE_MS = 4000;
const RAN_AWAY = "Checking this took too long and was stopped: a pattern or a rule runs away on it.";

/** Runs the checks in a worker, which can be stopped when a pattern runs away. Only the latest attempt is answered. */
export class Checker {
  #worker: Worker | undefined;
  #waiting: Attempt | undefined;
  #isBusy = false;

  constructor(
    private readonly kit: Kit,
    private readonly onReply: (reply: Reply) => void,
  ) {}

  async check(attempt: Attempt): Promise<void> {
    this.#waiting = attempt;
    if (this.#isBusy) return;
    this.#isBusy = true;
    while (this.#waiting !== undefined) {
      const current: Attempt = this.#waiting;
      this.#waiting = undefined;
      const reply = await this.#judge(current);
      if (this.#waiting === undefined) this.onReply(reply);
    }
    this.#isBusy = false;
  }

  async #judge(attempt: Attempt): Promise<Reply> {
    const isNew = this.#worker === undefined;
    const worker = this.#worker ?? new Worker(assetUrl("worker.js"));
    // Loading has no time limit, since the network may be slow.
    let reply = isNew ? await ask(worker, { kit: this.kit }) : {};
    if (reply.failure === undefined) reply = await ask(worker, { attempt }, PATIENCE_MS);
    if (reply.failure !== undefined) worker.terminate();
    this.#worker = reply.failure === undefined ? worker : undefined;
    return reply;
  }
}

function ask(worker: Worker, request: Request, patience?: number): Promise<Reply> {
  return new Promise((resolve) => {
    if (patience !== undefined) setTimeout(() => resolve({ failure: RAN_AWAY }), patience);
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve({ failure: "The playground could not be loaded." });
    worker.postMessage(request);
  });
}
