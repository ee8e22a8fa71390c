import assert from "node:assert/strict";
import { test } from "node:test";
import { checked, DOC, findingsOf, LOOM, loom } from "./support.js";

const partly = (text, schema?) => findingsOf(loom(checked("loom partial", text), schema));
const table = (header, ...rows) =>
  [header, header.replace(/[^|]+/g, "---"), ...rows].map((row) => `|${row}|\n`).join("");
const messages = (findings) => findings.map((one) => one.replace(/^.*?\] (?=["A-Z])/, ""));

test("each wrong cell is reported at its own text", async () => {
  const text = table(
    "Field|Type|Required|Default|Notes",
    "`threadCount`|**string**|No||",
    "`weave`|string|No|`satin`|One of: `plain`, `twil`.",
    "[`motorized`](#m)|bool|No||",
  );
  assert.deepEqual(await partly(text), [
    '5:18 [string] "threadCount" has the type integer, but the doc says string.',
    '5:27 [No] "threadCount" is required, but the doc says that it is optional.',
    '6:21 [satin] The default of "weave" is "plain", but the doc says satin.',
    '6:37 [plain`, `twil] "weave" also allows "satin", which the doc leaves out.',
    '6:46 [twil] "weave" does not allow the value "twil".',
    '7:4 [motorized] The schema has no property "motorized".',
  ]);
});

test("a name that the doc itself calls reserved or removed need not be in the schema", async () => {
  const rows = [
    "`weave`|How it looks.",
    "`oil`|Removed in 2.0.",
    "`bell`|This field is _reserved_ for later use.",
  ];
  assert.deepEqual(
    messages(await partly(table("Name|Notes", ...rows, "`shuttle`|Removed threads go here."))),
    ['The schema has no property "shuttle".'],
  );
  assert.deepEqual(await partly("- `weave`: string\n\n- `bell`: string\n\n  It is reserved.\n"), []);
});

test("a table owes the properties of each object that it enters, but no deprecated one", async () => {
  const top = ["threadCount", "weave", "motorised", "pedals"];
  assert.deepEqual(await findingsOf(loom(checked("loom", table("Name", ...top, "frame")))), []);
  assert.deepEqual(
    await findingsOf(loom(checked("loom", table("Name", ...top, "frame.width", "pedals[].side")))),
    ['3:1 [|Name|] The table has no row for "frame.wood".'],
  );
});

test("nested names: indented rows and items, and the target's own name", async () => {
  const wrong = ['The schema has no property "depth" in "frame".'];
  assert.deepEqual(
    messages(await partly(table("Name", "`frame`", "↳ `width`", "↳ `depth`", "`weave`"))),
    wrong,
  );
  assert.deepEqual(
    messages(await partly("- `frame`\n  - `width`\n  - `depth`\n- `weave`\n  - See below.\n")),
    wrong,
  );
  const own = checked("loom#/properties/frame", table("Name", "frame.width", "frame.wood"));
  assert.deepEqual(await findingsOf(loom(own)), []);
});

test("the ways to say required", async () => {
  const wrong = ['"weave" is optional, but the doc says that it is required.'];
  for (const text of [
    table("Name|Mandatory ✅", "threadCount|✅", "weave|✅", "motorised|"),
    table("Name|Optional", "threadCount|no", "weave|no", "motorised|yes"),
    table("Name|Notes", "threadCount|", "weave|**REQUIRED.** The pattern."),
    table("Name", "threadCount\\*", "frame\\*", "weave\\*", "motorised"),
    table("Name|Type", "weave|string (required)"),
    "- **weave** _string_, REQUIRED\n",
    "- `weave`\n\n  This REQUIRED property is the pattern.\n",
  ])
    assert.deepEqual(messages(await partly(text)), wrong, text);
  assert.deepEqual(messages(await partly(table("Name|Required", "threadCount|", "frame|✓"))), [
    '"threadCount" is required, but the doc says that it is optional.',
  ]);
});

test("a property that only some cases require fits either word", async () => {
  const properties = { belt: {}, gear: {}, oil: {} };
  const schema = {
    properties,
    dependentRequired: { gear: ["oil"] },
    oneOf: [{ required: ["belt"] }, { required: ["gear"] }],
  };
  for (const word of ["Yes", "No"])
    assert.deepEqual(await partly(table("Name|Required", `belt|${word}`, `oil|${word}`), schema), []);
});

test("types in other languages' spellings", async () => {
  const typed = (type) => partly(table("Name|Type", `pedals|${type}`));
  for (const type of [
    "[]Pedal",
    "List<Pedal>",
    "`object[]?`",
    "array of objects",
    "Pedals",
    "string \\| Pedals",
  ])
    assert.deepEqual(await typed(type), [], type);
  for (const type of ["[]string", "uint32", "boolean?", "Map<string, Pedal>", "string \\| null"])
    assert.equal((await typed(type)).length, 1, type);
});

test("columns are told by what they hold, or by the marker", async () => {
  const finnish = table(
    "Selite|Kenttä|Tyyppi|Pakollinen|Oletus",
    "Langat|`threadCount`|integer|kyllä|",
    "Sidos|`weave`|string|ei|`plain`",
    "Moottori|`motorised`|string|kyllä|`false`",
    "Kehys|`frame`|object|kyllä|",
    "Puu|`frame.wood`|string|ei|`oak`",
  );
  assert.deepEqual(
    (await partly(finnish)).map((one) => one.split("]")[0]),
    ["7:23 [string", "7:30 [kyllä", "9:30 [oak"],
  );
  const vague = table("Name|Needed", "weave|Yes");
  assert.deepEqual(await partly(vague), []);
  assert.equal((await findingsOf(loom(checked("loom partial required=needed", vague)))).length, 1);
});

test("what is not certain raises nothing, and --verbose lists it", async () => {
  const text = table(
    "Name|Required|Default|Example|Notes",
    "`weave`|In part|as before|`twill`|Required when dyed. Such as `plain`, `twill`. One of `plain`, `twill`, etc.",
    "`frame.wood`|No|`$WOOD`||Defaults to `oak` in winter.",
    "**Power**||||",
  );
  const project = loom(checked("loom partial", text));
  assert.deepEqual(await findingsOf(project), []);
  const listed = (await findingsOf(project, "--verbose")).map((one) => one.split("]")[0]);
  assert.deepEqual(listed, ["5:10 [In part", "5:18 [as before", "6:19 [$WOOD", "7:4 [Power"]);
});

test("a name that a map or a pattern may have is not wrong", async () => {
  const schema = { properties: { size: {} }, patternProperties: { "^x-": {} } };
  assert.deepEqual(messages(await partly("- `size`\n- `x-dye`\n- `y-dye`\n", schema)), [
    'The schema has no property "y-dye".',
  ]);
});

test("a pattern means the same in a table as in data", async () => {
  const schema = { properties: { size: {} }, patternProperties: { "^\\P{Lu}+$": {} } };
  assert.deepEqual(await partly("- `size`\n- `dye`\n- `Dye`\n", schema), [
    '5:4 [Dye] The schema has no property "Dye".',
  ]);
});

test("a row that is not read excuses the values that it names, and none that is only a part of a word", async () => {
  const rows = ["**Common modes**", "`off`", "`slow`", "`idle`", "`warm`", "`fast`, `turbo`"];
  const text = `| Mode |\n| --- |\n${rows.map((row) => `| ${row} |\n`).join("")}`;
  const schema = { enum: ["on", "off", "slow", "idle", "warm", "fast", "turbo"] };
  assert.deepEqual(await findingsOf(loom(checked("loom", text), schema)), [
    '3:1 [| Mode |] The table has no row for the value "on".',
  ]);
});

test("the rows of an enum are its values", async () => {
  const project = loom(
    checked("loom#/properties/weave", "- `plain`: over, under\n- `leno`: twisted\n- `twill`\n"),
  );
  assert.deepEqual(await findingsOf(project), [
    '3:1 [- `plain`: over, under] The list has no item for the value "satin".',
    '4:4 [leno] The schema does not allow the value "leno".',
  ]);
});

test("split counts the doc's other tables, and inline reads an object's properties as the target's", async () => {
  const first = checked("loom split inline=frame", table("Name", "threadCount", "width", "wood"));
  const project = loom(`${first}\n${checked("loom partial", "- `weave`\n- `pedals`\n")}`);
  assert.deepEqual(messages(await findingsOf(project)), ['The table has no row for "motorised".']);
});

test("a marker that cannot be used says why", async () => {
  for (const [words, text, place] of [
    ["loom", table("Cloth|Price", "Linen|4"), "1:1"],
    ["loom type=Kind", table("Name", "weave"), "1:31"],
    ["loom type=Kind", "- `weave`\n", "1:31"],
    ["loom within=/a", "- `weave`\n", "1:26"],
    ["loom inline=weave", "- `weave`\n", "1:33"],
    ["loom#/properties/motorised", "- `weave`\n", "1:21"],
    ["loom", "Words.\n\n- `weave`\n", "1:1"],
  ])
    assert.deepEqual(await loom(checked(words, text)).errors(), [`marker-invalid ${DOC}:${place}`], words);
});

test("a type in JSDoc's braces is that type, and no object", async () => {
  const table =
    "| Name | Type |\n|---|---|\n| motorised | `{Boolean}` |\n| threadCount | `{String}` |\n| frame | `{ width: number }` |\n";
  assert.deepEqual(await findingsOf(loom(checked("loom partial", table))), [
    '6:18 [{String}] "threadCount" has the type integer, but the doc says {String}.',
  ]);
});

test("a description that explains every value but one lacks that one", async () => {
  const schema = { properties: { yarn: { enum: ["wool", "silk", "flax", "hemp", "jute"] } } };
  const findings = (text) =>
    findingsOf(loom(checked("loom", `| Name | Description |\n|---|---|\n| yarn | ${text} |\n`), schema));
  const text = "`wool` is warm, `silk` shines. Wet `flax` and `hemp` first.";
  assert.deepEqual(await findings(text), [
    `5:10 [${text}] "yarn" also allows "jute", which the doc leaves out.`,
  ]);
  for (const other of [`${text} Jute is cheap.`, `For example, ${text}`, "Wet `flax`, `silk` and `hemp`."])
    assert.deepEqual(await findings(other), []);
});

test("a row `string` among values stands for any other", async () => {
  const list = "- `plain`\n- `twill`\n- `satin`\n- `string`\n";
  assert.deepEqual(await findingsOf(loom(checked("loom#/properties/weave", list))), []);
});

test("a default may be written with escapes", async () => {
  const schema = { properties: { gap: { default: "\u00a0" }, stop: { default: "\t" } } };
  assert.deepEqual(await partly(table("Name|Default", "gap|`\\u00A0`", "stop|`\\n`"), schema), [
    '6:8 [\\n] The default of "stop" is "\\t", but the doc says \\n.',
  ]);
});

test("omits excuses the properties and values that it names, and no others", async () => {
  const names = table("Name", "threadCount", "weave", "frame.width");
  const found = async (words, text = names) => messages(await findingsOf(loom(checked(words, text))));
  assert.deepEqual(await found("loom omits=pedals,wood"), ['The table has no row for "motorised".']);
  assert.deepEqual(await found('loom omits="pedals, motorised, frame.wood"'), []);
  assert.deepEqual(await found("loom split omits=pedals,motorised"), [
    'The table has no row for "frame.wood".',
  ]);
  assert.deepEqual(await found("loom#/properties/weave omits=satin", "- `plain`\n"), [
    'The list has no item for the value "twill".',
  ]);
});

test("a name in omits that the schema lacks is reported, and the table is still checked", async () => {
  const project = loom(checked("loom#/properties/frame omits=wod", "- `width`\n"));
  assert.deepEqual(await findingsOf(project), [
    '1:50 [wod] "loom#/properties/frame" has no property "wod" to omit.',
    '3:1 [- `width`] The list has no item for "wood".',
  ]);
  assert.deepEqual(
    await findingsOf(loom(checked("loom#/properties/weave partial omits=leno", "- `plain`\n"))),
    ['1:58 [leno] "loom#/properties/weave" has no value "leno" to omit.'],
  );
});

test("a flag may stand beside a sign, or be a site's badge", async () => {
  const signs = table("Name|Required", "threadCount|❌ No", "weave|Yes ✅", "motorised|✕");
  assert.deepEqual(await partly(signs), [
    '5:14 [❌ No] "threadCount" is required, but the doc says that it is optional.',
    '6:8 [Yes ✅] "weave" is optional, but the doc says that it is required.',
  ]);
  const badges = table(
    "Name|Notes",
    "weave|{% badge required %} The pattern.",
    "motorised|{% badge required %} If it is wide.",
    'pedals|<Flag required="false" /> Two or more.',
  );
  assert.deepEqual(await partly(badges), [
    '5:8 [{% badge required %}] "weave" is optional, but the doc says that it is required.',
  ]);
});

test("a row without the flag is optional only where half of the required rows have it", async () => {
  const schema = { required: ["warp", "weft", "reed"], properties: { warp: {}, weft: {}, reed: {} } };
  const flagged = (weft) => table("Name|Notes", "warp|REQUIRED. Along.", `weft|${weft}`, "reed|A comb.");
  assert.deepEqual(await partly(flagged("REQUIRED. Across."), schema), [
    '7:2 [reed] "reed" is required, but the doc says that it is optional.',
  ]);
  assert.deepEqual(await partly(flagged("Across."), schema), []);
});

test("brackets after a name may only set its type apart, and a long phrase is no type", async () => {
  const list = "- `motorised` [boolean]\n- `weave` [number]\n- `frame` list of beams that hold the warp\n";
  assert.deepEqual(await partly(list), [
    '4:11 [[number]] "weave" has the type string, but the doc says [number].',
  ]);
});

test("a site's tag under a table is no row, and a name in the wrong number gets a hint", async () => {
  const project = loom(checked("loom partial", `${table("Name", "`weave`", "`pedal`")}{{% /wide %}}\n`));
  const { findings } = await project.report(["verify", "--verbose"]);
  assert.deepEqual(
    findings.filter(({ file }) => file === DOC).map(({ line, hint }) => [line, hint]),
    [[6, 'Did you mean "pedals"?']],
  );
});

test("a description may deprecate in a later sentence, and the default {} fits any other", async () => {
  const schema = {
    properties: { reed: { default: {} }, comb: { description: "The reed. Deprecated: use reed." } },
  };
  assert.deepEqual(
    await findingsOf(loom(checked("loom", table("Name|Default", 'reed|`{"dents": 8}`')), schema)),
    [],
  );
});

test("omits may excuse all that is inside an object", async () => {
  const project = loom(
    checked("loom omits=frame.*,pedals,weave", table("Name", "threadCount", "frame.width")),
  );
  assert.deepEqual(messages(await findingsOf(project)), ['The table has no row for "motorised".']);
});

test("a default that the schema refuses is wrong, though the schema gives no default", async () => {
  const side = { enum: ["Left", "Right"] };
  const schema = {
    properties: { lever: side, brake: side, crank: side, dents: { type: "integer", minimum: 4 } },
  };
  const rows = [
    "lever|`Middle`|",
    "brake|`None`|",
    "crank||One of `Left`, `Right`. Defaults to `None`.",
    "dents|2|",
  ];
  assert.deepEqual(await partly(table("Name|Default|Notes", ...rows), schema), [
    '5:9 [Middle] "lever" does not allow Middle, which the doc gives as its default.',
    '7:46 [None] "crank" does not allow None, which the doc gives as its default.',
    '8:8 [2] "dents" does not allow 2, which the doc gives as its default.',
  ]);
});

test("the properties of an object may follow its row with no indent", async () => {
  const text = table(
    "Name|Type",
    "frame|object",
    "width|string",
    "wood|string",
    "weave|string",
    "side|string",
  );
  assert.deepEqual(await partly(text), [
    '6:8 [string] "width" has the type number, but the doc says string.',
    '9:2 [side] The schema has no property "side".',
  ]);
});

test("a definition's name and a space in code raise nothing", async () => {
  const schema = {
    properties: { rest: { $ref: "#/$defs/duration" }, sign: { type: "string", default: "> " } },
    $defs: { duration: { type: "object" } },
  };
  const rows = ["rest|duration|", "sign|string|`> `"];
  assert.deepEqual(await partly(table("Name|Type|Default", ...rows), schema), []);
});

test("a description may list the values without a set phrase", async () => {
  const leftOut = async (notes) => messages(await partly(table("Name|Notes", `weave|${notes}`)));
  for (const notes of [
    "The pattern, can be `plain`, `twill`, default is `plain`.",
    "The pattern: `plain` or `twill`",
    'The pattern ("plain" (flat), "twill").',
    "Valid values: plain;twill",
    "Options: [plain, twill]",
  ])
    assert.deepEqual(await leftOut(notes), ['"weave" also allows "satin", which the doc leaves out.'], notes);
  for (const notes of [
    "A pattern, such as: `plain`, `twill`.",
    "If the loom is narrow, it must be `plain` or `twill`.",
    "The pattern: `plain` or `twill`. Wide looms do satin too.",
    "Fastest with `plain` and `twill`.",
    'Either "twill" or the default: "plain".',
  ])
    assert.deepEqual(await leftOut(notes), [], notes);
});

test("covers names the only properties that need a row, and must fit one", async () => {
  const schema = { properties: { reed_width: {}, reed_maker: {}, beam_wood: {} } };
  const found = (words) => findingsOf(loom(checked(words, "- `reed_width`\n"), schema));
  assert.deepEqual(await found("loom covers=reed_*"), [
    '3:1 [- `reed_width`] The list has no item for "reed_maker".',
  ]);
  assert.deepEqual(await found("loom covers=red_*"), [
    '1:33 [red_*] "loom" has no name that starts with "red_".',
  ]);
});

test("a full path to a sibling of the target is no wrong name", async () => {
  const schema = { properties: { spec: LOOM } };
  const text = "- `spec.frame.width`\n- `spec.weave`\n- `spec.frame.weave`\n";
  assert.deepEqual(
    await findingsOf(loom(checked("loom#/properties/spec/properties/frame partial", text), schema)),
    ['5:4 [spec.frame.weave] The schema has no property "spec.frame.weave".'],
  );
});

test("the frame of a resource may be called required", async () => {
  const schema = { properties: { apiVersion: {}, kind: {}, metadata: {}, spec: {}, status: {} } };
  assert.deepEqual(messages(await partly(table("Name|Required", "spec|Yes", "status|Yes"), schema)), [
    '"status" is optional, but the doc says that it is required.',
  ]);
});

test("a default is read in the usual wordings, unless it is one of several", async () => {
  const schema = { properties: { dents: { type: "integer", default: 12 } } };
  const countFor = async (header, cell) =>
    (await partly(table(`Name|${header}`, `dents|${cell}`), schema)).length;
  for (const notes of [
    "Per inch (default 8)",
    "Per inch, `8` by default.",
    "Is even and defaults to `8` if not set.",
    "Per inch [default: 8]",
    "Default: `8`, max `40`.",
  ])
    assert.equal(await countFor("Notes", notes), 1, notes);
  for (const notes of [
    "Defaults to `8` if the yarn is thick.",
    "Default: `8`, or `12` for silk.",
    "Replaces the default `8`.",
    "Default: `8` (wool), `12` (silk).",
  ])
    assert.equal(await countFor("Notes", notes), 0, notes);
  assert.equal(await countFor("Default", "`8` (coarse)"), 1);
  assert.equal(await countFor("Default", "`8` (for wool)"), 0);
});

test("flags, types and values are read in more of the places where authors put them", async () => {
  for (const [header, row, message] of [
    ["Notes", "threadCount|**Optional** Per inch.", /is required, but/],
    ["Notes", "threadCount|Per inch. This field is optional.", /is required, but/],
    ["Required", "threadCount|:x:", /is required, but/],
    ["Required", "weave|:white_check_mark:", /is optional, but/],
    ["Default", "weave|*required*", /is optional, but/],
    ["Default", "motorised|on", /is false, but/],
    ["Type", "weave|string array", /has the type string/],
    ["Type", "weave|unsigned int", /has the type string/],
    ["Type", "weave|string (`plain`, `twill`)", /also allows "satin"/],
    [
      "Notes",
      "weave|The pattern:<ul><li>`plain`: flat</li><li>`twill`: slanted</li></ul>",
      /also allows "satin"/,
    ],
  ])
    assert.match((await partly(table(`Name|${header}`, row))).join(), message, row);
});

test("a row that opens the object itself names no property", async () => {
  const rows = table("Name|Type", "**loom** {|object", "threadCount|int", "pegs|int");
  assert.deepEqual(await partly(rows), ['7:2 [pegs] The schema has no property "pegs".']);
});
