// One look at the page for a check. It throws, saying what it found, unless the check passes.
import { holds, type Condition, type Reading } from "./conditions";
import { countHolds, isAboutList, isUpperBound, listHolds } from "./lists";
import type { Subject } from "./subjects";
import { findAll, readElement, type Target } from "./targets";
import type { Visit } from "./visit";

function judge(reading: Reading, conditions: Condition[], wanted: boolean): void {
  if (conditions.map((condition) => holds(reading, condition)).every(Boolean) === wanted) return;
  const states = conditions.some(({ is }) => is) ? ` (${reading.states})` : "";
  const attrs = conditions.some(({ attr }) => attr) ? ` with ${JSON.stringify(reading.attrs)}` : "";
  throw new Error(`found ${JSON.stringify(reading.text.slice(0, 500))}${states}${attrs}`);
}

/** `now` does without a settled page. `every` asks the conditions of each match. */
export type Looking = { now?: boolean; every?: boolean };

const countsIn = (conditions: Condition[]) => conditions.flatMap(({ count }) => count ?? []);
const othersIn = (conditions: Condition[]) => conditions.filter(({ count }) => count === undefined);

/** A check of requests is about their number, the newest one, or for `verifyNot` all of them. */
async function lookAtRequests(visit: Visit, subject: Subject, all: Condition[], wanted: boolean) {
  const [counts, conditions] = [countsIn(all), othersIn(all)];
  const sent = subject.sent!(visit, counts.length > 0 || (!wanted && conditions.length > 0));
  const counted = counts.length ? counts.every((count) => countHolds(sent.length, count)) : sent.length > 0;
  if (conditions.length ? wanted && !counted : counted !== wanted) throw new Error(`found ${sent.length} such requests`);
  for (const one of conditions.length ? sent.slice(wanted ? -1 : 0) : []) {
    const body = await subject.bodyOf!(one, wanted && conditions.every(({ contains }) => contains));
    if (body) judge(body, conditions, wanted);
    else if (wanted) throw new Error("found no such value in the request");
  }
  for (const one of wanted ? sent : []) one.usedAt ??= visit.actions;
}

export async function lookAtSubject(visit: Visit, subject: Subject, conditions: Condition[], wanted: boolean, { now }: Looking) {
  if (!now && (!wanted || countsIn(conditions).some((count) => !count.startsWith(">")))) await visit.settle();
  if (subject.sent) return lookAtRequests(visit, subject, conditions, wanted);
  const reading = await subject.read(visit);
  if (reading) judge(reading, conditions, wanted);
  else if (wanted || conditions.length) throw new Error(`found none at ${visit.page.url()}`);
}

export async function lookAtTarget(visit: Visit, target: Target, all: Condition[], wanted: boolean, { now, every }: Looking) {
  const [counts, conditions] = [countsIn(all), othersIn(all)];
  const isList = every || conditions.some(isAboutList);
  if (!wanted || isList || counts.some(isUpperBound)) {
    await visit.refuseBlank();
    if (!now) await visit.settle();
    if (!(await findAll(visit.page, target, "scopes")).length) throw new Error("found no such `within`");
  }
  const found = await findAll(visit.page, target, wanted && !counts.length && !isList ? "sighted" : "matches");
  const counted = counts.length ? counts.every((count) => countHolds(found.length, count)) : found.length > 0;
  const readable = isList ? counted || !wanted : found.length === 1 && counted;
  if (conditions.length ? !readable : counted !== wanted) throw new Error(`found ${found.length} visible matches`);
  if (!conditions.length) return found;
  const readings = await Promise.all(found.map((element) => readElement(element, conditions)));
  const [ofList, ofEach] = [conditions.filter(isAboutList), conditions.filter((condition) => !isAboutList(condition))];
  if (ofList.length && listHolds(readings, ofList) !== wanted) throw new Error(`found ${JSON.stringify(readings.map(({ text }) => text))}`);
  for (const reading of ofEach.length ? readings : []) judge(reading, ofEach, wanted);
  return found;
}
