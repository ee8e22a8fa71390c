$schema: http://json-schema.org/draft-07/schema#
title: Hive
type: object
x-identity: format
required: [format, name, temper]
properties:
  format: { const: hive/1.3.0 }
  name: { type: string, description: Painted on the lid. }
  temper:
    enum: [calm, fierce]
    x-enum-descriptions: { calm: No veil needed., fierce: Wear gloves. }
    x-enum-labels: { calm: Calm, fierce: Fierce }
  frames: { type: integer, maximum: 12, default: 10 }
  field: { $ref: "https://bees.example.com/common/field.json" }
  queen: { $ref: "#/definitions/queen" }
definitions:
  queen:
    type: object
    properties:
      year: { type: integer }
examples:
  - { format: hive/1.3.0, name: Clover, temper: calm, frames: 8, field: Orchard, queen: { year: 2024 } }
  - { format: hive/1.3.0, name: Thistle, temper: fierce }
x-example-names: [full, least]
