import assert from "node:assert/strict";
import { test } from "node:test";
import { defineContract } from "../../src/contract/index.js";
import { listOf, record, text } from "./support.js";

const crew = listOf(record({ name: text, shifts: listOf(record({ day: text })) }));
const contract = defineContract(record({ ferry: record({ crew }), crew }, { title: "Port" }));
const data = { ferry: { crew: [] }, crew: [{ name: "Ash", shifts: [{ day: "Monday" }] }] };

test("a repeated heading gets plain words, and no version", () => {
  const printed = contract.render(data);
  assert.deepEqual(printed.match(/^#.*Top level.*/gm), [
    "### Top level / Crew",
    "#### Top level / Crew item 1",
  ]);
  assert.doesNotMatch(printed + contract.template(), /v2/);
  assert.deepEqual(contract.parse(printed).data, data);
});

test("a return with the headings of release 0.1.0 is read whole", () => {
  const released = contract.render(data).replaceAll("Top level / Crew", "Crew v2");
  assert.match(released, /^### Crew v2$/m);
  assert.deepEqual(contract.parse(released).data, data);
});
