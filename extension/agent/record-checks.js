// For `aite record`: the check that an action's change suggests, and the one that a person asks for.
/* global HEADINGS, MESSAGES, collapse, flatClosest, forgetPage, isA, isTextField, nameForRecorder, nameOf, queryAll */
/* global recordAction, recorded, renderedText, roleOf, tellRecorder, tickState, wordsOnShow */
/* exported noteWordsBefore, recordCheckOf, watchForOutcome */
"use strict";

const LONGEST_SUGGESTED = 100;
const OUTCOME_QUIET_MS = 300;

const outcome = {
  /** What was on show as the last action began. A new document had nothing. @type {Set<string>} */
  before: new Set(),
  /** What the person has typed, which a page may show again. @type {Set<string>} */
  typed: new Set(),
  timer: 0,
};

/** @param {string} text */
function showsSecret(text) {
  return queryAll("input").some((field) => recorded.secrets.has(field) && isTextField(field) && field.value && text.includes(field.value));
}

/**
 * How much new words say about an outcome. Digits that nobody typed may be others next time.
 * @param {string} text
 * @param {Element} element
 */
function worthOf(text, element) {
  const entered = [...outcome.typed].find((value) => text.includes(value));
  const rest = entered ? text.replace(entered, "") : text;
  if (text.length > LONGEST_SUGGESTED || !/\p{L}/u.test(text) || /\p{N}/u.test(rest) || showsSecret(text)) return 0;
  if (flatClosest(element, "textarea, option, [contenteditable]")) return 0;
  if (flatClosest(element, `${MESSAGES}, output`)) return 4;
  if (entered) return 3;
  return flatClosest(element, HEADINGS) ? 2 : Number(outcome.before.size > 0);
}

function suggestCheck() {
  clearTimeout(outcome.timer);
  outcome.timer = 0;
  forgetPage();
  const fresh = [...wordsOnShow()].filter(([text]) => !outcome.before.has(text));
  const [best] = fresh.map(([text, element]) => ({ text, worth: worthOf(text, element) })).sort((a, b) => b.worth - a.worth);
  if (best?.worth) tellRecorder({ suggested: best.text });
}

function watchForOutcome() {
  if (!("aiteRecord" in globalThis)) return;
  clearTimeout(outcome.timer);
  outcome.timer = setTimeout(suggestCheck, OUTCOME_QUIET_MS);
}

/** Call as an action begins: what the last one brought is now known. */
function noteWordsBefore() {
  if (outcome.timer) suggestCheck();
  const field = recorded.field?.element;
  if (field && isTextField(field) && !recorded.secrets.has(field) && collapse(field.value).length > 1) outcome.typed.add(collapse(field.value));
  outcome.before = new Set(wordsOnShow().keys());
}

/** @param {Element} element */
function conditionOf(element) {
  if (/^(checkbox|radio|switch)$/.test(roleOf(element))) return { op: "is", value: tickState(element) === "checked" ? "checked" : "unchecked" };
  if (element instanceof HTMLSelectElement) return { op: "equals", value: [...element.selectedOptions].map(({ label }) => collapse(label)).join(", ") };
  if (isTextField(element)) return recorded.secrets.has(element) ? null : { op: "equals", value: element.value };
  const text = renderedText(element);
  return text && text.length <= LONGEST_SUGGESTED && !isA(element, "img") && text !== nameOf(element) && !showsSecret(text) ? { op: "equals", value: text } : null;
}

/** @param {Element} element */
function recordCheckOf(element) {
  recordAction("verify", nameForRecorder(element), { condition: conditionOf(element) });
}
