// Whether what a check saw was the last action's doing, and what has become of it since.
/* global BUSY, CONTROLS, FIELDS, TICKS, activity, elementOf, faceOf, flatChildren, flatClosest, flatParent */
/* global hasWords, isA, isDisabled, lineage, nameOf, onPageClock, questions, renderedText, shownAt, styleOf */
/* global textOrValue */
"use strict";

const MESSAGES = "[role=status], [role=alert], [role=log], [role=tooltip], [role=timer], [aria-live], output";
const IN_PROGRESS =
  /(…|\.\.\.|\d ?%)$|\b(wait|pending|queued|progress|busy|(load|sav|send|submitt|process|work|updat|delet|search|check|sync|connect|prepar|sign|runn|fetch|creat|add|remov|publish|export|import|generat|validat|start)ing)\b/i;
const INTERRUPTS = /^(cancel|stop|abort|undo|pause|skip)\b/i;

/** What each check that may yet be reviewed saw. @type {Map<number, {element: Element, parent: Element | null, text: string, at: number}>} */
const sightings = new Map();

/**
 * A control that is only pressed, focused or disabled for a moment shows nothing new.
 * @param {Element} element
 */
function changedAt(element) {
  const inserted = lineage(element).map((at) => activity.insertedAt.get(at) ?? 0);
  const isControl = flatClosest(element, CONTROLS) !== null;
  return Math.max(activity.alteredAt.get(element) ?? 0, ...(isControl ? inserted : [shownAt(element)]));
}

/** @param {Element} element */
function isMessage(element) {
  const floats = (/** @type {Element} */ at) => styleOf(at).position === "fixed" && renderedText(at).length < 200;
  return flatClosest(element, MESSAGES) !== null || lineage(element).slice(0, 4).some(floats);
}

/** @param {Element} element */
function looksInProgress(element) {
  return flatClosest(element, `${BUSY}, progress, [role=progressbar]`) !== null || IN_PROGRESS.test(textOrValue(element)) || isDisabled(element);
}

/**
 * `changed` is by the wall clock. A `passing` state is one that is meant to go again.
 * @param {{handle: number}} question
 */
questions.standing = ({ handle }) => {
  const element = elementOf(handle);
  if (!element) return { gone: true };
  if (sightings.size > 100) sightings.clear();
  sightings.set(handle, { element, parent: flatParent(element), text: textOrValue(element), at: performance.now() });
  const message = isMessage(element);
  return { changed: Date.now() - (performance.now() - changedAt(element)), message, passing: message || looksInProgress(element) };
};

/**
 * @param {Element | null} parent
 * @param {number} since
 */
function showsSuccessor(parent, since) {
  const isNew = (/** @type {Node} */ child) => (activity.insertedAt.get(child) ?? 0) > since && hasWords(child);
  return !parent?.isConnected || flatChildren(parent).some(isNew);
}

/**
 * Whether the page has gone back to what it showed before, and not on to something else.
 * `field` says that it was a value or a tick, which no page shows only in passing.
 * @param {{handle: number, acted: number}} question
 */
questions.takenBack = ({ handle, acted }) => {
  const seen = sightings.get(handle);
  if (!seen) return {};
  const { element, parent, text, at } = seen;
  const wallTime = (/** @type {number} */ time) => Date.now() - (performance.now() - time);
  if (!faceOf(element) || !element.isConnected) {
    const when = Math.max(parent ? (activity.alteredAt.get(parent) ?? 0) : 0, activity.stirredAt.get(element) ?? 0);
    return { back: !isA(element, FIELDS) && !showsSuccessor(parent, at), when: wallTime(when) };
  }
  const shown = textOrValue(element);
  const leftAt = activity.formerTexts.get(shown) ?? -Infinity;
  const field = isA(element, `${FIELDS}, ${TICKS}`);
  return { back: field || shown === text || leftAt >= onPageClock(acted), field, when: wallTime(changedAt(element)) };
};

/**
 * Whether the next action's target cannot wait for the last one's work.
 * @param {{handle: number, acted: number}} question
 */
questions.haste = ({ handle, acted }) => {
  const element = elementOf(handle);
  if (!element) return { gone: true };
  const fresh = shownAt(element) >= onPageClock(acted);
  return { fresh, interrupts: INTERRUPTS.test(nameOf(element) || renderedText(element)) };
};
