import { cached } from "../../../basics/collections.js";
import { Duration, SECOND, Timestamp } from "../values.js";
import { notA } from "./conversions.js";
import type { Overloads } from "./overloads.js";

const MILLISECOND = 1_000_000n;
const UNITS = {
  ns: 1n,
  us: 1000n,
  µs: 1000n,
  μs: 1000n,
  ms: MILLISECOND,
  s: SECOND,
  m: 60n * SECOND,
  h: 3600n * SECOND,
};
const MILLISECONDS_PER_DAY = 86_400_000;

const RFC_3339 = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(?:Z|([-+](?:[01]\d|2[0-3]):[0-5]\d))$/;
const OFFSET = /^([-+]?)([01]\d|2[0-3]):([0-5]\d)(?::(\d\d))?$/;
const DURATION_TERM = /(?=\.?\d)(\d*)(?:\.(\d*))?(ns|[uµμ]s|ms|s|m|h)/gy;

/** Each reads a Date whose UTC fields show the local time, so the machine's own time zone plays no part. */
const CALENDAR_FIELDS: Readonly<Record<string, (date: Date) => number>> = {
  getFullYear: (date) => date.getUTCFullYear(),
  getMonth: (date) => date.getUTCMonth(),
  getDate: (date) => date.getUTCDate(),
  getDayOfMonth: (date) => date.getUTCDate() - 1,
  getDayOfWeek: (date) => date.getUTCDay(),
  getDayOfYear: (date) => (date.getTime() - new Date(date).setUTCMonth(0, 1)) / MILLISECONDS_PER_DAY,
  getHours: (date) => date.getUTCHours(),
  getMinutes: (date) => date.getUTCMinutes(),
  getSeconds: (date) => date.getUTCSeconds(),
  getMilliseconds: (date) => date.getUTCMilliseconds(),
};

export function timeFunctions(): Overloads {
  const table: Record<string, Overloads[string]> = {
    "timestamp(timestamp): timestamp": (time: Timestamp) => time,
    "timestamp(string): timestamp": parseTimestamp,
    "timestamp(int): timestamp": (seconds: bigint) => new Timestamp(seconds * SECOND),
    "duration(duration): duration": (duration: Duration) => duration,
    "duration(string): duration": parseDuration,
    "int(timestamp): int": ({ nanos }: Timestamp) => roundedDown(nanos, SECOND),
    "string(timestamp): string": timestampText,
    "string(duration): string": durationText,

    "+(timestamp, duration): timestamp": (a: Timestamp, b: Duration) => new Timestamp(a.nanos + b.nanos),
    "+(duration, timestamp): timestamp": (a: Duration, b: Timestamp) => new Timestamp(a.nanos + b.nanos),
    "+(duration, duration): duration": (a: Duration, b: Duration) => new Duration(a.nanos + b.nanos),
    "-(timestamp, duration): timestamp": (a: Timestamp, b: Duration) => new Timestamp(a.nanos - b.nanos),
    "-(timestamp, timestamp): duration": (a: Timestamp, b: Timestamp) => new Duration(a.nanos - b.nanos),
    "-(duration, duration): duration": (a: Duration, b: Duration) => new Duration(a.nanos - b.nanos),

    "duration.getHours(): int": ({ nanos }: Duration) => nanos / UNITS.h,
    "duration.getMinutes(): int": ({ nanos }: Duration) => nanos / UNITS.m,
    "duration.getSeconds(): int": ({ nanos }: Duration) => nanos / SECOND,
    // The specification makes this one a part and not a total: 2.5 seconds give 500.
    "duration.getMilliseconds(): int": ({ nanos }: Duration) => (nanos % SECOND) / MILLISECOND,
  };
  for (const [name, read] of Object.entries(CALENDAR_FIELDS)) {
    const field = (time: Timestamp, zone = "UTC"): bigint => BigInt(read(localDate(time, zone)));
    table[`timestamp.${name}(): int`] = field;
    table[`timestamp.${name}(string): int`] = field;
  }
  return table;
}

function parseTimestamp(text: string): Timestamp {
  const [, local = "", fraction = "", offset = "00:00"] = RFC_3339.exec(text.toUpperCase()) ?? [];
  const date = new Date(`${local}Z`);
  // Date takes 30 February for a day in March, so the result is compared with the text.
  if (Number.isNaN(date.getTime()) || !date.toISOString().startsWith(local))
    throw notA('a timestamp like "2030-01-31T09:30:00Z"', text);
  const milliseconds = date.getTime() - offsetMilliseconds(offset);
  return new Timestamp(BigInt(milliseconds) * MILLISECOND + fractionOf(SECOND, fraction));
}

function parseDuration(text: string): Duration {
  const unsigned = text.replace(/^[-+]/, "");
  if (unsigned === "0") return new Duration(0n);
  let [nanos, length] = [0n, 0];
  for (const [term, whole = "", fraction = "", name] of unsigned.matchAll(DURATION_TERM)) {
    const unit = UNITS[name as keyof typeof UNITS];
    nanos += BigInt(whole) * unit + fractionOf(unit, fraction);
    length += term.length;
  }
  if (length === 0 || length < unsigned.length) throw notA('a duration like "1h30m"', text);
  return new Duration(text.startsWith("-") ? -nanos : nanos);
}

/** The digits "25" give a quarter of the unit. */
function fractionOf(unit: bigint, digits: string): bigint {
  return (BigInt(digits) * unit) / 10n ** BigInt(digits.length);
}

/** Whole units, rounded towards the past. A bigint's `/` would round a time before 1970 up. */
function roundedDown(nanos: bigint, unit: bigint): bigint {
  return nanos / unit - (nanos % unit < 0n ? 1n : 0n);
}

/** ".25" for a quarter of a second, and "" for none. */
function fractionText(nanos: bigint): string {
  return `.${String(nanos).padStart(9, "0")}`.replace(/\.?0*$/, "");
}

function timestampText({ nanos }: Timestamp): string {
  const seconds = roundedDown(nanos, SECOND);
  return new Date(Number(seconds) * 1000)
    .toISOString()
    .replace(".000", fractionText(nanos - seconds * SECOND));
}

function durationText({ nanos }: Duration): string {
  const size = nanos < 0n ? -nanos : nanos;
  return `${nanos < 0n ? "-" : ""}${size / SECOND}${fractionText(size % SECOND)}s`;
}

function localDate({ nanos }: Timestamp, zone: string): Date {
  const instant = Number(roundedDown(nanos, MILLISECOND));
  if (zone === "UTC") return new Date(instant);
  return new Date(instant + offsetMilliseconds(OFFSET.test(zone) ? zone : offsetOfZone(zone, instant)));
}

function offsetMilliseconds(offset: string): number {
  const [, sign, hours = 0, minutes = 0, seconds = 0] = OFFSET.exec(offset) ?? [];
  return (sign === "-" ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}

const zoneFormats = new Map<string, Intl.DateTimeFormat>();

/** "+02:00" for Europe/Paris in summer, and "" where the offset is zero. */
function offsetOfZone(timeZone: string, instant: number): string {
  try {
    const create = (): Intl.DateTimeFormat =>
      new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
    return cached(zoneFormats, timeZone, create).format(instant).replace(/.*GMT/, "");
  } catch {
    throw notA('a time zone like "Europe/Paris" or "+01:00"', timeZone);
  }
}
