import type { ColumnRole } from "./claims.js";

/** What a header says of its column. `optional` is a `required` column upside down, and `other` is never read. */
export type HeaderRole = ColumnRole | "optional" | "description" | "other";

const HEADERS: Readonly<Record<HeaderRole, string>> = {
  name: `name, field, field name, property, property name, key, option, parameter, param, attribute, setting, element,
    member, config, path, feld, eigenschaft, champ, propriété, nom, campo, propiedad, propriedade, nombre, nome, поле,
    параметр, 字段, 属性, 参数, 名称, フィールド, プロパティ, 名前, 필드, 속성, 이름`,
  type: `type, types, data type, datatype, value type, json type, field type, typ, tipo, tip, tür, tipe, kiểu, тип, 类型,
    類型, 型別, 型, タイプ, 타입, 유형`,
  required: `required, is required, req, mandatory, requirement, presence, required/optional, optional/required,
    mandatory/optional,
    pflicht, pflichtfeld, erforderlich, requis, obligatoire, requerido, obligatorio, obrigatório, obbligatorio,
    richiesto, verplicht, wymagane, wymagany, zorunlu, gerekli, wajib, bắt buộc, обязательно, обязательный,
    обязательное, 必填, 必需, 必须, 必选, 是否必填, 是否必须, 必須, 필수, 필수 여부`,
  optional: "optional, is optional, optionnel, facultatif, opcional, 可选, 任意",
  default: `default, defaults, default value, default values, defaults to, default setting,
    standard, standardwert, défaut, par défaut, valeur par défaut,
    predeterminado, valor predeterminado, por defecto, valor por defecto, padrão, valor padrão, predefinito, standaard,
    domyślnie, varsayılan, bawaan, mặc định, по умолчанию, значение по умолчанию, 默认, 默认值, 預設, 預設值, デフォルト,
    デフォルト値, 既定値, 기본값, डिफ़ॉल्ट`,
  values: `values, allowed, allowed values, valid values, possible values, accepted values, permitted values, enum,
    legal values, supported values, available values, choices, one of, werte, erlaubte werte, valeurs, valores, valori, значения, 可选值, 取值`,
  description: `description, descriptions, notes, note, meaning, details, comment, comments, purpose, beschreibung,
    descripción, descrição, descrizione, beschrijving, opis, açıklama, deskripsi, mô tả, описание, 描述, 说明, 說明, 説明,
    설명, विवरण`,
  other: `example, examples, example value, example values, sample, beispiel, exemple, ejemplo, exemplo, esempio,
    пример, 示例, 例, 예시, nullable, deprecated, read only, read-only, readonly, unique, indexed, editable, mutable,
    immutable, sensitive, secret, supported, since, version, min, max, minimum, maximum, format, unit, recommended`,
};

const ROLE_BY_HEADER = new Map(
  Object.entries(HEADERS).flatMap(([role, words]) =>
    words.split(/,\s+/).map((word) => [word, role as HeaderRole] as const),
  ),
);

/** Answers to "required?", each with its opposite. A fix uses the opposite of the word that it replaces. */
const YES_AND_NO =
  pairsIn(`yes/no true/false y/n ja/nein oui/non sí/no sì/no sim/não tak/nie evet/hayır ya/tidak
  có/không да/нет 是/否 はい/いいえ 예/아니요 예/아니오 ✓/✗ ✓/✕ ✔/✘ ✔/✖ ✅/❌ ☑/☐ ○/×
  :white_check_mark:/:x: :heavy_check_mark:/:x:`);
/** Words that mean the same under any header. */
const REQUIRED_AND_OPTIONAL =
  pairsIn(`required/optional mandatory/optional erforderlich/optional pflicht/optional
  obligatoire/facultatif requis/optionnel obligatorio/opcional requerido/opcional obrigatório/opcional
  obbligatorio/facoltativo обязательно/необязательно 必填/可选 必需/可选 必須/任意 필수/선택`);
const TICKS = new Set(["*", "x", "●", "•"]);
/** As in "✅ Yes". */
const SIGN_BESIDE_WORD = /^\p{So} ?(?=\p{L})|(?<=\p{L}) ?\p{So}$/u;
const BLANK = /^(?:[-–—]*|n\/a)$/i;
const DECORATION = /`|\uFE0F|[.?？]$|:$(?<!^:\w+:)/g;

function pairsIn(text: string): (readonly string[])[] {
  return text.split(/\s+/).map((pair) => pair.split("/"));
}

/** A cell's text as it is looked up: "`Yes`." gives `yes`. */
export function bareWord(text: string): string {
  return text.replace(DECORATION, "").trim().toLowerCase();
}

/** "Mandatory ✅" and "Default (if any)" are read without their ends. */
export function roleOfHeader(text: string): HeaderRole | undefined {
  const word = bareWord(text);
  return (
    ROLE_BY_HEADER.get(word) ?? ROLE_BY_HEADER.get(word.replace(/ ?(?:\(.*\)|[^\p{L}\p{M}]{1,9})$/u, ""))
  );
}

export function isBlank(text: string): boolean {
  return text.length <= 3 && BLANK.test(text);
}

/** True for `yes` or a tick, false for `no` or a cross. */
export function answerIn(word: string): boolean | undefined {
  return TICKS.has(word) || sideIn(YES_AND_NO, word.replace(SIGN_BESIDE_WORD, ""));
}

/** True for `required`, false for `optional`. */
export function requirementIn(word: string): boolean | undefined {
  return sideIn(REQUIRED_AND_OPTIONAL, word.replace(SIGN_BESIDE_WORD, ""));
}

export function oppositeOf(word: string): string | undefined {
  const pair = [...YES_AND_NO, ...REQUIRED_AND_OPTIONAL].find((one) => one.includes(word));
  return pair?.find((one) => one !== word);
}

function sideIn(pairs: readonly (readonly string[])[], word: string): boolean | undefined {
  const pair = pairs.find((one) => one.includes(word));
  return pair && pair[0] === word;
}
