import { stringify } from "yaml";

export const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });

export const version = (name, spec, rest = {}) => ({
  name,
  served: true,
  storage: name === "v1",
  schema: { openAPIV3Schema: object({ spec }) },
  ...rest,
});

export const crd = (kind, ...versions) =>
  stringify(
    {
      apiVersion: "apiextensions.k8s.io/v1",
      kind: "CustomResourceDefinition",
      metadata: { name: `${kind.toLowerCase()}s.farm.example.com` },
      spec: { group: "farm.example.com", names: { kind }, versions },
    },
    { aliasDuplicateObjects: false },
  );

/** Its `spec` is on its fourth line. */
export const resource = (kind, spec, name = "v1") =>
  `apiVersion: farm.example.com/${name}\nkind: ${kind}\nmetadata: { name: a, labels: { b: c } }\nspec: ${spec}`;

export const stream = (...documents) => documents.map((text) => text.trimEnd()).join("\n---\n");
