// Conditions on all of a target's matches together.
import { collapse, holds, pick, type Condition, type Reading } from "./conditions";
import { add, compare, numberIn, spell } from "./numbers";

export const isAboutList = ({ are, order, number }: Condition) => are !== undefined || order !== undefined || number === "sum" || number === "count";

/** Whether more matches could make it untrue, so that it needs a settled page. */
export const isUpperBound = (count: string) => count.startsWith("<") || Number(count) === 0;

export function countHolds(found: number, written: string): boolean {
  const [, sign, figure] = /^([<>]=?|)(\d+)$/.exec(written) ?? [];
  if (!figure) throw new Error(`${written} is not a count`);
  const difference = found - Number(figure);
  return difference === 0 ? sign.length !== 1 : sign.startsWith(difference < 0 ? "<" : ">");
}

const numberOf = (reading: Reading, condition: Condition) => numberIn(pick(reading, condition), condition.attr ? undefined : reading.lang);

/** The sum or the count, as text. */
export function totalOf(readings: Reading[], condition: Condition): string {
  if (!readings.length) throw new Error("found no visible matches");
  return condition.number === "count" ? String(readings.length) : spell(readings.map((reading) => numberOf(reading, condition)).reduce(add));
}

function isSorted(readings: Reading[], condition: Condition): boolean {
  if (!readings.length) throw new Error("found no visible matches");
  const collator = new Intl.Collator(readings[0].lang?.replace("_", "-") || "en", { sensitivity: "accent" });
  const order = (a: Reading, b: Reading) =>
    condition.number ? compare(numberOf(a, condition), numberOf(b, condition)) : collator.compare(pick(a, condition), pick(b, condition));
  const direction = condition.order === "ascending" ? 1 : -1;
  return readings.every((reading, at) => direction * order(readings[Math.max(at - 1, 0)], reading) <= 0);
}

export function listHolds(readings: Reading[], conditions: Condition[]): boolean {
  const named = conditions.filter(({ are }) => are !== undefined);
  const areThose = named.length === readings.length && named.every((it, at) => pick(readings[at], it) === collapse(it.are!));
  const outcomes = conditions.map((condition) => {
    const { are, order, equals, above, below } = condition;
    if (are !== undefined) return areThose;
    if (order) return isSorted(readings, condition);
    const total = totalOf(readings, condition);
    return holds({ text: total, lang: readings[0].lang }, { equals, above, below, number: "value" }, "en");
  });
  return outcomes.every(Boolean);
}
