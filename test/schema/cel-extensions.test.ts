import assert from "node:assert/strict";
import { test } from "node:test";
import { defineContract } from "../../src/contract/index.js";

const holds = (rule: string, value) => defineContract({ "x-rules": [{ rule }] }).validate(value).ok;

test("distinct keeps the first of equal values, at any depth", () => {
  assert.ok(holds("self.distinct() == ['b', 1, '1', null]", ["b", 1, "b", "1", null, 1, null]));
  assert.ok(holds("size(self.distinct()) == 2", [{ a: 1, b: [2] }, { b: [2], a: 1 }, { a: 1 }]));
  assert.ok(holds("size((self + [2.0, {'a': 1}]).distinct()) == 2", [2, { a: 1 }]));
});

test("sets ignore order and repeats", () => {
  const lists = { all: ["a", "b", "a"], same: ["b", "a"], some: ["b"] };
  assert.ok(holds("sets.contains(self.all, self.some) && !sets.contains(self.some, self.all)", lists));
  assert.ok(holds("sets.equivalent(self.all, self.same) && !sets.equivalent(self.all, self.some)", lists));
});

test("findAll gives every match, and a bad pattern fails the rule", () => {
  assert.ok(holds(String.raw`self.findAll(r'\d+') == ['3', '14'] && self.findAll('x') == []`, "3 of 14"));
  assert.equal(holds("self.findAll('(') == []", "text"), false);
});
