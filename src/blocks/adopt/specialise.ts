import { isContainer, isJsonObject, type Json } from "../../data/json.js";
import { childPointer } from "../../data/pointer.js";
import { canJudge } from "../../schema/check.js";
import type { Candidate } from "./candidates.js";
import { flatCasesOf, hasCatchAll } from "./cases.js";
import { evidenceFor } from "./evidence.js";
import type { Target, TargetIndex } from "./targets.js";

/**
 * The message that fits a block, in place of its general envelope. For `{"id": 1, "method": "pay", "params":
 * {…}}` the envelope (`id`, `method`, any `params`) knows more keys. But only the definition in which `method`
 * is "pay" checks the `params`, so that is the better target.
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

/**
 * Where an envelope's only nested value lies, if any value would pass there. A union of messages often ends with a
 * branch for extensions, and then a wrong `params` fits that.
 */
export function unconstrainedPayloadOf({ target, values, within }: Candidate): string | undefined {
  const nested = values
    .filter(isJsonObject)
    .flatMap((value) => Object.keys(value).filter((key) => isContainer(value[key])));
  const [key, other] = new Set(nested);
  if (key === undefined || other !== undefined) return undefined;
  const shapes = flatCasesOf(target.shape).flatMap(({ members }) => members.get(key)?.shapes[0] ?? []);
  return shapes.some(hasCatchAll) ? childPointer(within, key) : undefined;
}

function leavesOpen({ shape }: Target, key: string): boolean {
  return flatCasesOf(shape).every(({ members }) => members.get(key)?.shapes[0]?.choices === undefined);
}

/** Whether a message requires `key`, declares only keys that the envelope has, and allows other keys. */
function fitsIn(envelope: Target, { node, shape }: Target, key: string, value: Json): boolean {
  const isInEnvelope = (name: string): boolean =>
    flatCasesOf(envelope.shape).some(({ members }) => members.has(name));
  return (
    node.document === envelope.node.document &&
    shape.additionalProperties !== false &&
    shape.properties.some(({ name, required }) => required && name === key) &&
    shape.properties.some(({ name }) => name !== key && Object.hasOwn(value as object, name)) &&
    shape.properties.every(({ name }) => isInEnvelope(name)) &&
    canJudge(node)
  );
}
