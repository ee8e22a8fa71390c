import type { PlaygroundInput, PlaygroundKit, WorkerReply, WorkerRequest } from "../playground/types.js";
import { assetUrl } from "./dom.js";

/** After this, a check gives way to a newer input. It is no verdict: the machine may just be slow. */
const PATIENCE_MS = 3000;

export interface CheckListener {
  onReply(reply: WorkerReply): void;
  /** The check of the latest input is taking long, and goes on. */
  onSlow(): void;
}

/** Runs the checks in a worker, so that one that takes long can be stopped. Only the latest input is answered. */
export class WorkerClient {
  #worker: Worker | undefined;
  #state: "idle" | "busy" | "slow" = "idle";
  #waiting: PlaygroundInput | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly kit: PlaygroundKit,
    private readonly listener: CheckListener,
  ) {}

  check(input: PlaygroundInput): void {
    if (this.#state === "slow") this.stop();
    this.#waiting = input;
    if (this.#state === "idle") this.#sendNext();
  }

  stop(): void {
    clearTimeout(this.#timer);
    if (this.#worker !== undefined)
      Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#worker = undefined;
    this.#waiting = undefined;
    this.#state = "idle";
  }

  #sendNext(): void {
    const input = this.#waiting;
    if (input === undefined) return;
    this.#state = "busy";
    if (this.#worker === undefined) {
      this.#worker = new Worker(assetUrl("worker.js"));
      this.#worker.onmessage = ({ data }) => this.#receive(data);
      this.#worker.onerror = () => this.#receive({ failure: "The playground could not be loaded." });
      this.#worker.postMessage({ kit: this.kit } satisfies WorkerRequest);
    } else {
      this.#waiting = undefined;
      this.#timer = setTimeout(() => this.#losePatience(), PATIENCE_MS);
      this.#worker.postMessage({ input } satisfies WorkerRequest);
    }
  }

  #receive(reply: WorkerReply): void {
    clearTimeout(this.#timer);
    this.#state = "idle";
    if (reply.failure !== undefined) this.stop();
    if (this.#waiting === undefined) this.listener.onReply(reply);
    else this.#sendNext();
  }

  #losePatience(): void {
    this.#state = "slow";
    if (this.#waiting === undefined) this.listener.onSlow();
    else this.check(this.#waiting);
  }
}
