import { isJsonObject, type Json } from "../../data/json.js";
import { canJudge } from "../../schema/check.js";
import type { Candidate } from "./candidates.js";
import { evidenceFor } from "./evidence.js";
import { formsOf } from "./forms.js";
import type { Target, TargetIndex } from "./targets.js";

/**
 * A protocol often defines its envelope (`id`, `method`, any `params`) apart from each message in it
 * (`method` is "pay", and these are the `params`). The envelope knows more keys, but the message is what drifts.
 */
export function specialised(envelope: Candidate, index: TargetIndex): Candidate {
  const [value, ...others] = envelope.values;
  if (!isJsonObject(value) || others.length > 0 || envelope.evidence.share < 1) return envelope;
  const messages = Object.entries(value).flatMap(([key, member]) =>
    leavesOpen(envelope.target, key)
      ? index.withConstant(key, member).filter((message) => fitsIn(envelope.target, message, key, value))
      : [],
  );
  const [target] = messages;
  if (target === undefined || messages.length > 1) return envelope;
  return { ...envelope, target, evidence: evidenceFor(target.shape, [value]), copy: undefined };
}

function leavesOpen({ shape }: Target, key: string): boolean {
  return formsOf(shape).every(({ members }) => members.get(key)?.shapes[0]?.choices === undefined);
}

/** Whether a message demands its constant, declares only keys of the envelope, and lets the others stand. */
function fitsIn(envelope: Target, { node, shape }: Target, key: string, value: Json): boolean {
  const isEnvelopes = (name: string): boolean =>
    formsOf(envelope.shape).some(({ members }) => members.has(name));
  return (
    node.document === envelope.node.document &&
    shape.additionalProperties !== false &&
    shape.properties.some(({ name, required }) => required && name === key) &&
    shape.properties.some(({ name }) => name !== key && Object.hasOwn(value as object, name)) &&
    shape.properties.every(({ name }) => isEnvelopes(name)) &&
    canJudge(node)
  );
}
