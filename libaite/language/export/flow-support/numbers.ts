// The one number in a text, in exact decimal arithmetic. A spelling that could mean two things throws.

/** `units` divided by ten to the power of `places`. */
export type Decimal = { units: bigint; places: number };

const FIGURES = /\d+(?:[.,']\d+| \d{3}(?!\d))*/g;
const WHOLE = /^(?:\d+|[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})$/;
const CURRENCY = String.raw`(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3}) ?`;
const MINUS = new RegExp(String.raw`(?:^|[ :=(]|${CURRENCY})-(?:${CURRENCY})?$`, "u");
const UNCLEAR_BEFORE = new RegExp(String.raw`(?:- (?:${CURRENCY})?|\(${CURRENCY}|(?:^|[ (+\-\p{Sc}])[.,])$`, "u");
const UNCLEAR_AFTER = /^(?:-(?: |$)| ?\p{Sc}\)|(?:[kKM]|bn| ?(?:thousand|[mb]illion|trillion))(?!\p{L})|[万億亿])/u;

function decimalMark(lang: string | undefined): string {
  return (1.5).toLocaleString(lang?.replace("_", "-") || "en", { numberingSystem: "latn" })[1];
}

export function numberIn(text: string, lang?: string): Decimal {
  const plain = text.replace(/\p{Cf}/gu, "").replace(/[−‐‑‒–﹣－]/g, "-").replace(/\p{Zs}/gu, " ").replaceAll("’", "'");
  const found = [...plain.matchAll(FIGURES)];
  const unreadable = new Error(`found not exactly one plain number in ${JSON.stringify(text)}`);
  if (found.length !== 1) throw unreadable;
  const [{ 0: figures, index }] = found;
  const [before, after] = [plain.slice(0, index), plain.slice(index + figures.length)];
  if (UNCLEAR_BEFORE.test(before) || UNCLEAR_AFTER.test(after) || /\p{N}/u.test(before + after)) throw unreadable;

  const [, whole, mark, fraction] = /^(.*)([.,])(\d+)$/.exec(figures) ?? [];
  const mayBeFraction = Boolean(mark) && !whole.includes(mark) && WHOLE.test(whole);
  const mayBeWhole = WHOLE.test(figures);
  if (!mayBeFraction && !mayBeWhole) throw unreadable;
  const isFraction = mayBeFraction && (!mayBeWhole || mark === decimalMark(lang));
  const units = BigInt(figures.replace(/\D/g, ""));
  return { units: MINUS.test(before) ? -units : units, places: isFraction ? fraction.length : 0 };
}

export function subtract(a: Decimal, b: Decimal): Decimal {
  const places = Math.max(a.places, b.places);
  const scaled = (number: Decimal) => number.units * BigInt(10) ** BigInt(places - number.places);
  return { units: scaled(a) - scaled(b), places };
}

export function add(a: Decimal, b: Decimal): Decimal {
  return subtract(a, { ...b, units: -b.units });
}

export function spell({ units, places }: Decimal): string {
  const digits = String(units).replace("-", "").padStart(places + 1, "0");
  return (units < 0 ? "-" : "") + (places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits);
}

export function compare(a: Decimal, b: Decimal): number {
  return Math.sign(Number(subtract(a, b).units));
}
