// What brought the thing that a check saw, and what has become of it since.
/* global BUSY, CONTROLS, FIELDS, TICKS, activity, collapse, elementOf, faceOf, flatChildren, flatClosest */
/* global flatParent, hasWords, isA, isBuried, isDisabled, latestOf, lineage, nameOf, questions, renderedText, shownBy */
/* global remembering, statesOf, styleOf, textOrValue */
/* exported MESSAGES, broughtBy, endAction, isMessage, undoingOf, undoneSightings, wasEdited */
"use strict";

/**
 * @typedef {object} Sighting
 * @property {Element} element
 * @property {Element | null} parent
 * @property {string} text
 * @property {string} states
 * @property {number} at the stamp of the latest change that it saw
 * @property {string | undefined} before the page's words before the action that brought it
 * @property {boolean} [counted] the check was of how many there are
 */

const MESSAGES = "[role=status], [role=alert], [role=log], [role=tooltip], [aria-live]";
/** Words only hurry the use of a control that the work itself put up. */
const INTERRUPTS = /^(cancel|stop|abort|undo|pause|skip)\b/i;
const MOST_REMEMBERED = 8;

/** By the number of their check. @type {Map<number, Sighting>} */
const sightings = new Map();
/** The page's words as each of the latest actions began. @type {{time: number, text: string}[]} */
const earlierWords = [];
/** What the latest fields to be edited held before, and hold now. @type {Map<Element, {was: string, is: string}>} */
const edits = new Map();
let isActing = false;

function readWords() {
  const tops = activity.roots().flatMap((root) => (root instanceof Document ? [root.body] : [...root.children]));
  return tops.map((top) => (top instanceof HTMLElement && !isA(top, "style, script") ? top.innerText : "")).join("\n");
}

/** @type {(top: Document) => string} */
const wordsIn = remembering(readWords);

/** @param {Event} event */
function beginAction(event) {
  if (isActing || !event.isTrusted) return;
  isActing = true;
  if (earlierWords.push({ time: performance.now(), text: readWords() }) > MOST_REMEMBERED) earlierWords.shift();
}

function endAction() {
  isActing = false;
}

/** @param {Event} event */
function noteEdit(event) {
  const [field] = event.composedPath();
  if (!event.isTrusted || !(field instanceof Element)) return;
  const text = field instanceof HTMLElement && field.isContentEditable ? field.textContent : Reflect.get(field, "value");
  if (typeof text !== "string" || isA(field, TICKS)) return;
  edits.set(field, { was: edits.get(field)?.was ?? text, is: text });
  if (edits.size > MOST_REMEMBERED) edits.delete([...edits.keys()][0]);
}

/**
 * @param {string} text
 * @param {"was" | "is"} when
 */
function wasEdited(text, when) {
  return [...edits.values()].some((edit) => collapse(edit[when]).length > 1 && text.includes(collapse(edit[when])));
}

/** @param {Element} element */
function isMessage(element) {
  const floats = (/** @type {Element} */ at) => styleOf(at).position === "fixed" && renderedText(at).length < 200;
  return flatClosest(element, MESSAGES) !== null || lineage(element).slice(0, 4).some(floats);
}

/**
 * The latest change that could have brought it, or given it its state.
 * @param {Element} element
 */
function broughtBy(element, isOfState = false) {
  const chain = lineage(element);
  const hasWordsToTell = earlierWords.length > 0 && renderedText(element) !== "";
  // Only its words can tell whether it was shown, or just restyled.
  const shown = hasWordsToTell ? chain.map((at) => activity.stirred.get(at)) : flatClosest(element, CONTROLS) ? [] : [shownBy(element)];
  const marked = isOfState ? chain.slice(0, 3).map((at) => activity.marked.get(at)) : shown;
  return latestOf([activity.altered.get(element), ...chain.map((at) => activity.inserted.get(at)), ...marked]);
}

/**
 * @param {Element} element
 * @param {string} words
 * @returns {Element}
 */
function innermostWith(element, words) {
  const inner = flatChildren(element).find((child) => child instanceof Element && renderedText(child).includes(words));
  return inner instanceof Element ? innermostWith(inner, words) : element;
}

/** @param {string} text @param {string} words */
const timesIn = (text, words) => collapse(text).split(words).length - 1;

/**
 * `redrawn` says that the same words were there before the action, and `news` that they were not.
 * @param {{handle: number, check: number, words?: string, ofState?: boolean, counted?: boolean}} question
 */
questions.standing = ({ handle, check, words, ofState, counted }) => {
  const match = elementOf(handle);
  if (!match) return { gone: true };
  const element = words ? innermostWith(match, words) : match;
  const parent = flatParent(element);
  const text = textOrValue(element);
  const field = isA(element, `${FIELDS}, ${TICKS}`);
  const change = broughtBy(element, ofState);
  const before = earlierWords.findLast(({ time }) => time <= change.time)?.text;
  const said = before === undefined || field || ofState ? "" : collapse(words ?? text);
  const times = said ? timesIn(before ?? "", said) : 0;
  const message = isMessage(element);
  const isSaidAgain = message && latestOf([activity.altered.get(element), shownBy(element)]) === change;
  sightings.set(check, { element, parent, text, states: String(statesOf(element)), at: activity.latest?.at ?? 0, before, counted });
  return {
    change,
    around: counted && parent ? activity.altered.get(parent) : undefined,
    redrawn: times > 0 && !isSaidAgain && timesIn(wordsIn(document), said) <= times,
    news: Boolean(said) && times === 0,
    busy: flatClosest(element, `${BUSY}, progress, [role=progressbar]`) !== null || isDisabled(element) || /(…|\.\.\.)$/.test(text),
    entered: field || wasEdited(text, "is"),
    field,
    message,
  };
};

/**
 * What took the element away, or hid it.
 * @param {Element} element
 */
function undoingOf(element) {
  const chain = lineage(element);
  return latestOf(chain.map((at) => (element.isConnected ? activity.marked : activity.removed).get(at)));
}

/**
 * The change that may have made the check untrue, and whether other words stand in its place.
 * @param {Sighting} sighting
 * @returns {{change?: Change, replaced?: boolean} | null} with no change if none was seen, as for a field's value;
 *   with no `replaced` if it may well stand as it did
 */
function fateOf({ element, parent, text, states, at, counted }) {
  const since = (/** @type {Change | undefined} */ change) => (change && change.at > at ? change : undefined);
  if (!element.isConnected) {
    const isNew = (/** @type {Node} */ child) => since(activity.inserted.get(child)) && hasWords(child);
    return { change: undoingOf(element), replaced: !parent?.isConnected || flatChildren(parent).some(isNew) };
  }
  if (since(activity.latest) && faceOf(element) && isBuried(element)) return { change: activity.latest, replaced: false };
  const shown = faceOf(element) ? textOrValue(element) : null;
  if (shown !== text) return { change: since(activity.altered.get(element)) ?? since(undoingOf(element)), replaced: Boolean(shown) };
  if (String(statesOf(element)) !== states) return { change: since(undoingOf(element)) };
  const change = since(counted && parent ? activity.altered.get(parent) : undefined) ?? since(undoingOf(element));
  return change ? { change } : null;
}

/**
 * Whether the page says nothing that it did not say before, its clocks and tickers aside.
 * @param {string} before
 */
function saysNoMoreThan(before) {
  const known = new Set(before.split("\n"));
  const ticking = [...activity.tickers].map((node) => node.textContent?.trim()).filter(Boolean);
  return wordsIn(document).split("\n").every((line) => !line.trim() || known.has(line) || ticking.some((text) => line.includes(String(text))));
}

/** @param {number[]} checks the others are forgotten */
function undoneSightings(checks) {
  return [...sightings].flatMap(([check, sighting]) => {
    const fate = checks.includes(check) ? fateOf(sighting) : void sightings.delete(check);
    return fate ? { check, ...fate, asItWas: sighting.before !== undefined && saysNoMoreThan(sighting.before) } : [];
  });
}

/**
 * What brought an action's target, if it is new: it may then be a passing thing.
 * @param {{handle: number}} question
 */
questions.arrival = ({ handle }) => {
  const element = elementOf(handle);
  if (!element) return { gone: true };
  const change = shownBy(element);
  const words = nameOf(element) || renderedText(element);
  const before = earlierWords.findLast(({ time }) => time <= change.time)?.text;
  const times = words && before ? timesIn(before, words) : 0;
  if (!change.time || (times > 0 && !isMessage(element) && timesIn(wordsIn(document), words) <= times)) return {};
  return { change, interrupts: before !== undefined && INTERRUPTS.test(words) };
};

for (const type of ["pointerdown", "keydown", "beforeinput", "change"]) addEventListener(type, beginAction, true);
for (const type of ["beforeinput", "input"]) addEventListener(type, noteEdit, true);
