import type { FenceKind } from "../types.js";

export const ignore: FenceKind = {
  name: "ignore",
  scope: "fence",
  options: {},
  ofListing: { name: "ignore", scope: "listing", options: {} },
};
