import type { JsonObject } from "../../data/json.js";
import { editDistance } from "../../findings/nearest.js";
import { crdVersionsAt } from "../../schema/crd/definitions.js";
import { type ResourceType, resourceTypeOf } from "../../schema/crd/resources.js";
import type { SchemaNode } from "../../schema/types.js";
import { evidenceFor } from "./evidence.js";
import type { FenceContents } from "./fence-data.js";
import type { Target, TargetIndex } from "./targets.js";

/** The kinds of Kubernetes itself that a CRD may share a name with. */
const CORE_KIND = /^(?:Binding|ConfigMap|Endpoints|Event|Namespace|Node|Pod|Secret|Service|ServiceAccount)$/;
const OWN_GROUP_OF_KUBERNETES = /^(?:apps|batch|policy|autoscaling|extensions)$|\.k8s\.io$/;
/** The least weight of the keys beside `apiVersion`, `kind` and `metadata`. */
const ENOUGH = 1.4;
const KEYS_PER_STRANGER = 4;
const MOST_SLIPS = 2;

/** The CRD of a resource that has its fields, and gets either its group or its kind wrong. */
export function crdMeantBy(
  { documents: [only, second] }: FenceContents,
  index: TargetIndex,
): SchemaNode | undefined {
  const type = only && second === undefined ? resourceTypeOf(only.value) : undefined;
  if (only === undefined || type === undefined) return undefined;
  const { apiVersion = null, kind = null, metadata: _, ...fields } = only.value as JsonObject;
  const hasItsFields = ({ shape }: Target): boolean => {
    const { rarity, keys, strangers } = evidenceFor(shape, [fields]);
    return rarity >= ENOUGH && strangers * KEYS_PER_STRANGER <= keys;
  };
  const [target, other] = [
    ...index.withConstant("kind", kind),
    ...index.withConstant("apiVersion", apiVersion),
  ]
    .filter(({ node }) => crdVersionsAt(node).some((version) => isSlipFor(type, version)))
    .filter(hasItsFields);
  return other === undefined ? target?.node : undefined;
}

function isSlipFor(written: ResourceType, meant: ResourceType): boolean {
  if (written.group === meant.group)
    return editDistance(written.kind.toLowerCase(), meant.kind.toLowerCase()) <= MOST_SLIPS;
  if (written.group === "") return !CORE_KIND.test(written.kind);
  if (OWN_GROUP_OF_KUBERNETES.test(written.group) !== OWN_GROUP_OF_KUBERNETES.test(meant.group)) return false;
  // A group that lacks or gains a prefix, or that has moved to another domain. One beside it may be a real one.
  const [shorter = "", longer = ""] = [written.group, meant.group].sort(
    (left, right) => left.length - right.length,
  );
  return (
    longer.endsWith(`.${shorter}`) ||
    shorter.split(".")[0] === longer.split(".")[0] ||
    editDistance(shorter, longer) <= MOST_SLIPS
  );
}
