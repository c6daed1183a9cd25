// One look at the page for a check. It throws, saying what it found, unless the check passes.
import { holds, type Condition, type Reading } from "./conditions";
import type { Subject } from "./subjects";
import { findAll, readElement, type Target } from "./targets";
import type { Visit } from "./visit";

function judge(reading: Reading, conditions: Condition[], wanted: boolean): void {
  if (conditions.map((condition) => holds(reading, condition)).every(Boolean) === wanted) return;
  const states = conditions.some(({ is }) => is) ? ` (${reading.states})` : "";
  const attrs = conditions.some(({ attr }) => attr) ? ` with ${JSON.stringify(reading.attrs)}` : "";
  throw new Error(`found ${JSON.stringify(reading.text.slice(0, 500))}${states}${attrs}`);
}

export async function lookAtSubject(visit: Visit, subject: Subject, conditions: Condition[], wanted: boolean) {
  if (!wanted) await visit.settle();
  const reading = await subject.read(visit);
  if (reading) judge(reading, conditions, wanted);
  else if (wanted || conditions.length) throw new Error(`found none at ${visit.page.url()}`);
}

export async function lookAtTarget(visit: Visit, target: Target, all: Condition[], wanted: boolean) {
  const counts = all.flatMap(({ count }) => count ?? []);
  const conditions = all.filter(({ count }) => count === undefined);
  if (counts.some((count) => !/^\d+$/.test(count))) throw new Error(`${counts} is not a count`);
  if (!wanted || counts.some((count) => Number(count) === 0)) {
    await visit.settle();
    if (!(await findAll(visit.page, target, "scopes")).length) throw new Error("found no such `within`");
  }
  const found = await findAll(visit.page, target);
  const counted = counts.length ? counts.every((count) => Number(count) === found.length) : found.length > 0;
  if (conditions.length ? found.length !== 1 || !counted : counted !== wanted) {
    throw new Error(`found ${found.length} visible matches`);
  }
  const attrs = conditions.flatMap(({ attr }) => attr ?? []);
  if (conditions.length) judge(await readElement(found[0], attrs), conditions, wanted);
}
