// Explaining a failure: what nearly matches a target, and where an element is.
/* global CONTROLS, FORM_SOURCES, HEADINGS, INPUT_BUTTONS, attributeOf, collapse, elementOf, faceOf */
/* global flatChildren, flatParent, foldCase, handleOf, hasArea, inWords, isA, isVisible, labelTexts */
/* global matchForms, nameOf, overlap, queryAll, questions, renderedText, searchFrame, testIdOf, textFits */
/* global activity, armedAt, shownAt, textStarts, viewport */
/* exported hasOwnText, noteGlimpses */
"use strict";

const NEAR_MISSES = 5;
const MOST_GLIMPSES = 50;
const LONGEST_COMPARED = 160;

/**
 * From 0 to 1, by the longest run of characters that both have in order.
 * @param {string} a
 * @param {string} b
 */
function likeness(a, b) {
  let row = new Uint16Array(b.length + 1);
  for (let i = 0; i < a.length; i++) {
    const next = new Uint16Array(b.length + 1);
    for (let j = 0; j < b.length; j++) next[j + 1] = a[i] === b[j] ? row[j] + 1 : Math.max(row[j + 1], next[j]);
    row = next;
  }
  const inOrder = (2 * row[b.length]) / (a.length + b.length || 1);
  return a && b.includes(a) ? Math.max(inOrder, 0.6) : inOrder;
}

/** @param {Element} element */
function hasOwnText(element) {
  return isA(element, INPUT_BUTTONS) || flatChildren(element).some((at) => at instanceof Text && at.data.trim());
}

/**
 * What a form compares, for elements it could have meant.
 * @type {Record<string, {pool: () => Element[], words: (element: Element) => string}>}
 */
const NEAR_FORMS = {
  text: { pool: () => queryAll("body *, body, :host *").filter(hasOwnText), words: renderedText },
  name: { pool: () => queryAll(`${CONTROLS}, ${HEADINGS}, [role]`), words: nameOf },
  label: { pool: () => queryAll(CONTROLS), words: (at) => labelTexts(at)[0] ?? nameOf(at) },
  placeholder: { pool: () => queryAll("[placeholder]"), words: (at) => attributeOf(at, "placeholder") ?? "" },
  testid: { pool: () => FORM_SOURCES.testid({ by: "testid", value: "" }, isVisible, []), words: (at) => testIdOf(at) ?? "" },
};

/**
 * The best first.
 * @param {Search} search
 * @param {(element: Element) => boolean} [counts]
 */
function similarElements(search, counts = () => true) {
  const worded = search.forms.find((form) => form.by in NEAR_FORMS);
  if (!worded) return [];
  const { pool, words } = NEAR_FORMS[worded.by];
  const { scopes, inside } = searchFrame(search);
  const others = search.forms.filter((form) => form !== worded);
  const kin = new Set(others.length ? matchForms(others) : []);
  const wanted = foldCase(collapse(worded.value)).slice(0, LONGEST_COMPARED);
  const similar = [...new Set([...kin, ...pool()])].filter(counts).filter(inside).flatMap((element) => {
    const text = words(element);
    // The only element that the other forms describe stands in the target's place, whatever it says.
    const bonus = (kin.has(element) ? (kin.size === 1 ? 0.55 : 0.1) : 0) + (scopes ? 0.2 : 0);
    const score = likeness(wanted, foldCase(text.slice(0, LONGEST_COMPARED))) + bonus;
    const mentions = others.length > 0 && !kin.has(element) && textFits(worded, text) && foldCase(text) !== wanted;
    return text && score >= 0.55 && faceOf(element) ? { element, text, score, mentions } : [];
  });
  return similar.sort((a, b) => b.score - a.score).slice(0, NEAR_MISSES);
}

/** What nearly matched a check's target while the check waited, by its words. */
let glimpses = { of: "", until: 0, seen: /** @type {Map<string, {text: string, score: number, description: string}>} */ (new Map()) };

/**
 * A wrong message may be gone by the time that the check gives up. Only what is new is compared.
 * @param {Search} search one that has no match
 */
function noteGlimpses(search) {
  const of = JSON.stringify(search.forms);
  const isFirstLook = of !== glimpses.of || glimpses.until < armedAt;
  if (isFirstLook) glimpses = { of, until: armedAt, seen: new Map() };
  const since = glimpses.until;
  if (isFirstLook || activity.mutatedAt < since) return;
  glimpses.until = performance.now();
  const isNew = (/** @type {Element} */ at) => Math.max(shownAt(at), activity.altered.get(at)?.time ?? 0) > since;
  for (const { element, text, score, mentions } of similarElements(search, isNew)) {
    if (!mentions && glimpses.seen.size < MOST_GLIMPSES) glimpses.seen.set(text, { text, score, description: inWords(element) });
  }
}

/**
 * `hidden` says that the target is in the page but cannot be seen.
 * @param {Search} search
 */
questions.near = (search) => {
  const worded = search.forms.find((form) => form.by in NEAR_FORMS);
  const similar = similarElements(search).map(({ element, ...miss }) => ({ handle: handleOf(element), ...miss }));
  const glimpsed = glimpses.of === JSON.stringify(search.forms) ? [...glimpses.seen.values()] : [];
  const gone = glimpsed.filter(({ text, score }) => similar.every((miss) => miss.text !== text && miss.score < score));
  const unseen = (/** @type {Element} */ at) => !faceOf(at) && !isA(at, "script, style, title");
  const hiddenText = worded?.by === "text" && textStarts(worded).some((node) => {
    const parent = flatParent(node);
    return parent && textFits(worded, collapse(node.data)) && unseen(parent);
  });
  return {
    near: [...similar, ...gone.map((miss) => ({ ...miss, gone: true }))],
    hidden: hiddenText || matchForms(search.forms, { counts: unseen }).length > 0,
  };
};

/**
 * An element's description and box. `reveal` scrolls it into the picture.
 * @param {{handle: number, reveal?: boolean}} question
 */
questions.show = ({ handle, reveal }) => {
  const element = elementOf(handle);
  if (!element) return { gone: true };
  const face = faceOf(element) ?? element;
  if (reveal && !hasArea(overlap(face.getBoundingClientRect(), viewport()))) {
    face.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  }
  const { x, y, width, height } = face.getBoundingClientRect();
  return { description: inWords(element), text: renderedText(element) || nameOf(element), box: { x, y, width, height } };
};
