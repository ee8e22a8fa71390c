const DECIMAL = /^([-+]?)(\d*)(?:\.(\d*))?(?:[eE]([-+]?\d+))?$/;
const PLAIN_INTEGER = /^[-+]?\d+$/;
const OTHER_BASE = /^0(?:[xX][\da-fA-F]+|o[0-7]+)$/;
const NOT_ZERO = /^[^eE]*[1-9]/;
const MAX_DIGITS = 1000;

export const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?$/;

/** The value of a number as JSON, JSON5 or YAML spells it, or undefined when it is too large or small to hold. */
export function numberOf(spelling: string): number | bigint | undefined {
  if (spelling.length > MAX_DIGITS) return undefined;
  const rounded = Number(spelling);
  if (rounded === 0) return !OTHER_BASE.test(spelling) && NOT_ZERO.test(spelling) ? undefined : rounded;
  if (Math.abs(rounded) <= Number.MAX_SAFE_INTEGER) return rounded;
  if (PLAIN_INTEGER.test(spelling) || OTHER_BASE.test(spelling)) return BigInt(spelling);
  const exact = exactInteger(spelling);
  if (!Number.isFinite(rounded)) return exact;
  // `1e30` stays a number, because printing that number gives the same value back.
  return exact === undefined || exact === exactInteger(String(rounded)) ? rounded : exact;
}

/** The integer that a decimal such as `1.5e30` names; undefined for a fraction, or past a thousand digits. */
export function exactInteger(spelling: string): bigint | undefined {
  const decimal = decimalOf(spelling);
  if (decimal === undefined || Math.abs(decimal.exponent) > MAX_DIGITS) return undefined;
  const { digits, exponent } = decimal;
  const scale = 10n ** BigInt(Math.abs(exponent));
  if (exponent >= 0) return digits * scale;
  return digits % scale === 0n ? digits / scale : undefined;
}

/** A number as `digits` times ten to the power of `exponent`, with nothing rounded. */
export function decimalOf(spelling: string): { digits: bigint; exponent: number } | undefined {
  const match = DECIMAL.exec(spelling);
  if (match === null) return undefined;
  const [, sign = "", whole = "", fraction = "", exponent = "0"] = match;
  return { digits: BigInt(`${sign}0${whole}${fraction}`), exponent: Number(exponent) - fraction.length };
}
