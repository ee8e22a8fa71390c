import type { PlaygroundInput, PlaygroundKit, WorkerReply, WorkerRequest } from "../playground/types.js";
import { assetUrl } from "./dom.js";

const TIME_LIMIT_MS = 4000;
const TOO_SLOW =
  "Checking this took too long and was stopped. A pattern or a rule may be very slow on this text.";

/** Runs the checks in a worker, which can be stopped if a check takes too long. Only the latest input is answered. */
export class WorkerClient {
  #worker: Worker | undefined;
  #waiting: PlaygroundInput | undefined;
  #isBusy = false;

  constructor(
    private readonly kit: PlaygroundKit,
    private readonly onReply: (reply: WorkerReply) => void,
  ) {}

  async check(input: PlaygroundInput): Promise<void> {
    this.#waiting = input;
    if (this.#isBusy) return;
    this.#isBusy = true;
    while (this.#waiting !== undefined) {
      const current: PlaygroundInput = this.#waiting;
      this.#waiting = undefined;
      const reply = await this.#judge(current);
      if (this.#waiting === undefined) this.onReply(reply);
    }
    this.#isBusy = false;
  }

  async #judge(input: PlaygroundInput): Promise<WorkerReply> {
    const isNew = this.#worker === undefined;
    const worker = this.#worker ?? new Worker(assetUrl("worker.js"));
    // Loading has no time limit, since the network may be slow.
    let reply = isNew ? await ask(worker, { kit: this.kit }) : {};
    if (reply.failure === undefined) reply = await ask(worker, { input }, TIME_LIMIT_MS);
    if (reply.failure !== undefined) worker.terminate();
    this.#worker = reply.failure === undefined ? worker : undefined;
    return reply;
  }
}

function ask(worker: Worker, request: WorkerRequest, timeLimit?: number): Promise<WorkerReply> {
  return new Promise((resolve) => {
    if (timeLimit !== undefined) setTimeout(() => resolve({ failure: TOO_SLOW }), timeLimit);
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve({ failure: "The playground could not be loaded." });
    worker.postMessage(request);
  });
}
