// Whether a subject, as it was read, meets a condition. What cannot be read throws, so that it
// fails a check and its negation alike.
import { compare, numberIn, subtract } from "./numbers";

export type Reading = {
  text: string;
  /** Page text, whose white space is collapsed. */
  page?: boolean;
  lang?: string;
  attrs?: Record<string, string>;
  styles?: Record<string, string>;
  states?: string[];
};

export type Condition = {
  [op in "equals" | "contains" | "matches" | "above" | "below" | "count" | "is" | "are" | "order" | "attr" | "style" | "pattern"]?: string;
} & { number?: "value" | "changed-by" | "sum" | "count"; from?: string };

export function collapse(text: string): string {
  return text.replace(/[\s\u0085]+/g, " ").trim().normalize("NFC");
}

const WORD = "\\p{L}\\p{N}\\p{Mn}\\p{Pc}";
const ESCAPES: Record<string, string> = {
  d: "\\p{Nd}",
  D: "\\P{Nd}",
  w: `[${WORD}]`,
  W: `[^${WORD}]`,
  b: `(?:(?<=[${WORD}])(?![${WORD}])|(?<![${WORD}])(?=[${WORD}]))`,
};

function translateEscape(escape: string): string {
  const letter = escape.slice(1);
  return /\w/.test(letter) ? (ESCAPES[letter] ?? escape) : `\\u{${letter.codePointAt(0)!.toString(16)}}`;
}

/** Scripts hold PCRE patterns, in which \d, \w and \b know Unicode and $ allows a final newline. */
function regExpOf(pattern: string): RegExp {
  const caseless = pattern.startsWith("(?i)");
  const source = pattern.slice(caseless ? 4 : 0).replace(/\\.|\[(?:\\.|[^\]\\])+\]|[$.]/gsu, (part) => {
    if (part === "$") return "(?=\\n?$)";
    if (part === ".") return "[^\\n]";
    if (part.startsWith("\\")) return translateEscape(part);
    return part.replace(/\\./gsu, (escape) => (escape === "\\w" ? WORD : translateEscape(escape)));
  });
  return new RegExp(source, caseless ? "iu" : "u");
}

/** The text that a condition or a capture is about. */
export function pick(reading: Reading, { attr, style, pattern }: Condition): string {
  const text = reading.page ? collapse(reading.text) : reading.text;
  const whole = attr ? reading.attrs?.[attr] : style ? reading.styles?.[style] : text;
  if (whole === undefined) throw new Error(attr ? `found no ${attr} attribute` : `found no style ${style}`);
  if (!pattern) return whole;
  const match = regExpOf(pattern).exec(whole);
  if (!match) throw new Error(`found nothing matching ${pattern} in ${JSON.stringify(whole)}`);
  return match.slice(1).find((group) => group !== undefined) ?? match[0];
}

function numberHolds(text: string, lang: string | undefined, condition: Condition, textLang = lang): boolean {
  const { equals, above, below, from, pattern } = condition;
  const wanted = (equals ?? above ?? below)!;
  let found = numberIn(text, textLang);
  if (from !== undefined) {
    const earlier = pattern && regExpOf(pattern).test(from) ? pick({ text: from }, { pattern }) : from;
    found = subtract(found, numberIn(earlier, lang));
  }
  const order = compare(found, numberIn(wanted, /^-?\d+(\.\d+)?$/.test(wanted) ? "en" : lang));
  return order === (equals !== undefined ? 0 : above !== undefined ? 1 : -1);
}

/** `textLang` is for a number that is not spelt as the page spells it. */
export function holds(reading: Reading, condition: Condition, textLang?: string): boolean {
  const { is, equals, contains, matches } = condition;
  if (is) {
    const tickable = reading.states?.some((state) => state.endsWith("checked"));
    if (is.endsWith("checked") && !tickable) throw new Error("found nothing that can be checked");
    return reading.states!.includes(is);
  }
  const text = pick(reading, condition);
  if (condition.number) return numberHolds(text, (condition.attr ?? condition.style) ? undefined : reading.lang, condition, textLang);
  if (matches !== undefined) return regExpOf(matches).test(text);
  const written = (equals ?? contains)!;
  const wanted = reading.page && !condition.attr && !condition.style ? collapse(written) : written;
  if (equals !== undefined) return text === wanted;
  if (!wanted) throw new Error("there is nothing to look for: `contains` is empty");
  return text.includes(wanted);
}
