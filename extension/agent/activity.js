// What has changed in the page, when, and by which of the witness's threads.
/* global areRootsWitnessed, askWitness, builtIn, forgetCensus, isA, lineage, noteInCensus, wakeVigils, wakeWatcher */
/* exported activity, areMutationsHeard, catchUpOnChanges, changeNow, hasWords, latestOf, observeRoot, shownAt, shownBy */
"use strict";

/**
 * @typedef {object} Change
 * @property {number} time on the performance clock
 * @property {number} at by the witness's stamp
 * @property {{by: string, at: number, reach?: number, loop?: number}} cause
 */

const SHOWING_ATTRIBUTES = /^(style|class|hidden|open|aria-busy|data-.*)$/;
const MOST_TICKERS = 50;

const activity = {
  loadedAt: 0,
  mutatedAt: 0,
  /** When something that may move other things last happened: a scroll, an inline style. */
  shiftedAt: -Infinity,
  scrolledAt: -Infinity,
  /** @type {Change | undefined} */
  latest: undefined,
  /** What inserted, showed or restyled an element. @type {WeakMap<Node, Change>} */
  stirred: new WeakMap(),
  /** @type {WeakMap<Node, Change>} */
  inserted: new WeakMap(),
  /** @type {WeakMap<Node, Change>} */
  removed: new WeakMap(),
  /** What changed the words anywhere in an element, or its value. @type {WeakMap<Node, Change>} */
  altered: new WeakMap(),
  /** What changed any of its attributes. @type {WeakMap<Node, Change>} */
  marked: new WeakMap(),
  /** Nodes whose words a loop keeps changing. @type {Set<Node>} */
  tickers: new Set(),
  /** @type {WeakSet<Node>} */
  observed: new WeakSet(),
  /** @type {WeakRef<ShadowRoot>[]} */
  shadows: [],
  /** The roots that searches have met, without a walk of the page. @returns {(Document | ShadowRoot)[]} */
  roots() {
    this.shadows = this.shadows.filter((root) => root.deref());
    return [document, ...this.shadows.flatMap((root) => root.deref() ?? [])];
  },
};

/** @returns {Change} */
function changeNow() {
  const at = Date.now();
  return { time: performance.now(), at, cause: { by: "unknown", at }, ...askWitness({ ask: "change" }) };
}

/** @type {Change | undefined} */
let loadChange;

/**
 * With none of these, it is as the page loaded it.
 * @param {(Change | undefined)[]} changes
 * @returns {Change}
 */
function latestOf(changes) {
  const at = performance.timeOrigin;
  loadChange ??= { time: 0, at, cause: { by: "load", at }, ...askWitness({ ask: "load" }) };
  return changes.reduce((/** @type {Change} */ best, change) => (change && change.at > best.at ? change : best), /** @type {Change} */ (loadChange));
}

/**
 * @param {Node} node
 * @param {Change} change
 */
function noteAltered(node, change) {
  if (change.cause.loop && activity.tickers.size < MOST_TICKERS) activity.tickers.add(node);
  for (let at = /** @type {Node | null} */ (node); at && activity.altered.get(at) !== change; ) {
    activity.altered.set(at, change);
    at = at instanceof ShadowRoot ? at.host : builtIn(at, "parentNode");
  }
}

/** @param {Node} node */
function hasWords(node) {
  return node instanceof Text ? node.data.trim() !== "" : builtIn(node, "firstChild") !== null;
}

/**
 * @param {MutationRecord} record
 * @param {Change} change
 */
function noteMutation({ type, target, attributeName, addedNodes, removedNodes }, change) {
  if (attributeName) {
    if (attributeName === "style" || attributeName === "transform") activity.shiftedAt = change.time;
    if (SHOWING_ATTRIBUTES.test(attributeName)) activity.stirred.set(target, change);
    if (/^(aria-(label|value)|value$)/.test(attributeName)) activity.altered.set(target, change);
    activity.marked.set(target, change);
    return;
  }
  for (const node of removedNodes) activity.removed.set(node, change);
  for (const node of addedNodes) {
    activity.stirred.set(node, change);
    activity.inserted.set(node, change);
  }
  if (type === "characterData" || [...addedNodes, ...removedNodes].some(hasWords)) noteAltered(target, change);
}

/** The observer is called before the task ends, so the thread that made these is still running. @param {MutationRecord[]} records */
function noteMutations(records) {
  if (!records.length) return;
  const change = (activity.latest = changeNow());
  activity.mutatedAt = change.time;
  for (const record of records) {
    noteInCensus(record);
    noteMutation(record, change);
  }
  wakeWatcher();
  wakeVigils();
}

const mutationObserver = new MutationObserver(noteMutations);
const catchUpOnChanges = () => noteMutations(mutationObserver.takeRecords());

/** Whether every change to the markup up to now is known. The parser's are not, and only the witness hears of a new root. */
function areMutationsHeard() {
  if (document.readyState === "loading" || !activity.observed.has(document) || !areRootsWitnessed()) return false;
  catchUpOnChanges();
  return true;
}

/** @param {Document | ShadowRoot} root */
function observeRoot(root) {
  if (activity.observed.has(root)) return;
  activity.observed.add(root);
  if (root instanceof ShadowRoot) activity.shadows.push(new WeakRef(root));
  mutationObserver.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

/**
 * What inserted the element, or showed or restyled it or something close around it.
 * @param {Element} element
 */
function shownBy(element) {
  const chain = lineage(element);
  const near = chain.slice(0, 3).filter((at) => !isA(at, "html, body"));
  return latestOf([...chain.map((at) => activity.inserted.get(at)), ...near.map((at) => activity.stirred.get(at))]);
}

/** @param {Element} element */
function shownAt(element) {
  return shownBy(element).time;
}

function noteScroll() {
  activity.shiftedAt = activity.scrolledAt = performance.now();
  wakeWatcher();
}

function noteLoad() {
  activity.loadedAt = performance.now();
  wakeWatcher();
}

/** @param {Event} event */
function noteInput(event) {
  const [field] = event.composedPath();
  if (field instanceof Node) activity.altered.set(field, changeNow());
}

/** @param {Event} event */
function noteAnimated(event) {
  const element = /** @type {FocusEvent} */ (event).relatedTarget;
  if (element instanceof Node) activity.marked.set(element, changeNow());
}

// The parser's own insertions are many, and say nothing that the load does not.
if (document.readyState === "loading") addEventListener("DOMContentLoaded", () => observeRoot(document), true);
else observeRoot(document);
addEventListener("scroll", noteScroll, { capture: true, passive: true });
addEventListener("input", noteInput, true);
addEventListener("DOMContentLoaded", noteLoad);
addEventListener("load", noteLoad);
performance.addEventListener("aite:new root", forgetCensus);
performance.addEventListener("aite:catch up", catchUpOnChanges);
performance.addEventListener("aite:animated", noteAnimated);
