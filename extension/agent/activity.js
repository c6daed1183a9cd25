// What has changed in the page, and when: for waking watchers, and for telling new from old.
/* global builtIn, isA, lineage, wakeWatcher */
/* exported activity, hasWords, observeRoot, shownAt */
"use strict";

const SHOWING_ATTRIBUTES = /^(style|class|hidden|open|aria-busy)$/;
const MOST_FORMER_TEXTS = 500;

const activity = {
  loadedAt: 0,
  mutatedAt: 0,
  /** When something that may move other things last happened: a scroll, an inline style. */
  shiftedAt: -Infinity,
  /** When an element was inserted, shown or restyled. @type {WeakMap<Node, number>} */
  stirredAt: new WeakMap(),
  /** @type {WeakMap<Node, number>} */
  insertedAt: new WeakMap(),
  /** When the words in an element, its value or its state changed. @type {WeakMap<Node, number>} */
  alteredAt: new WeakMap(),
  /** Short texts that have left the page, and when each first did. @type {Map<string, number>} */
  formerTexts: new Map(),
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

/**
 * @param {Node} node
 * @param {number} now
 */
function noteAltered(node, now) {
  // A button's words may lie a few wrappers deep; a whole region is not new for one word in it.
  for (let at = /** @type {Node | null} */ (node), left = 4; at && left; at = builtIn(at, "parentNode"), left--) {
    activity.alteredAt.set(at, now);
  }
}

/**
 * @param {string | null} text
 * @param {number} now
 */
function noteFormerText(text, now) {
  if (!text || text.length > 200) return;
  if (activity.formerTexts.size >= MOST_FORMER_TEXTS) activity.formerTexts.clear();
  activity.formerTexts.set(text.trim(), now);
}

/** @param {Node} node */
function hasWords(node) {
  return node instanceof Text ? node.data.trim() !== "" : builtIn(node, "firstChild") !== null;
}

/**
 * @param {MutationRecord} record
 * @param {number} now
 */
function noteMutation({ type, target, attributeName, addedNodes, removedNodes, oldValue }, now) {
  if (attributeName) {
    if (attributeName === "style" || attributeName === "transform") activity.shiftedAt = now;
    if (SHOWING_ATTRIBUTES.test(attributeName)) activity.stirredAt.set(target, now);
    if (/^aria-(label|checked|pressed|selected|value)/.test(attributeName)) activity.alteredAt.set(target, now);
    return;
  }
  for (const node of addedNodes) {
    activity.stirredAt.set(node, now);
    activity.insertedAt.set(node, now);
  }
  const [removed] = removedNodes;
  noteFormerText(removed instanceof Text ? removed.data : oldValue, now);
  if (type === "characterData" || [...addedNodes, ...removedNodes].some(hasWords)) noteAltered(target, now);
}

/** @param {MutationRecord[]} records */
function noteMutations(records) {
  activity.mutatedAt = performance.now();
  for (const record of records) noteMutation(record, activity.mutatedAt);
  wakeWatcher();
}

const mutationObserver = new MutationObserver(noteMutations);

/** @param {Document | ShadowRoot} root */
function observeRoot(root) {
  if (activity.observed.has(root)) return;
  activity.observed.add(root);
  if (root instanceof ShadowRoot) activity.shadows.push(new WeakRef(root));
  mutationObserver.observe(root, { subtree: true, childList: true, attributes: true, characterDataOldValue: true });
}

/**
 * When the element was inserted, or it or something close around it was shown or restyled.
 * @param {Element} element
 */
function shownAt(element) {
  const chain = lineage(element);
  const near = chain.slice(0, 3).filter((at) => !isA(at, "html, body"));
  return Math.max(
    ...chain.map((at) => activity.insertedAt.get(at) ?? 0),
    ...near.map((at) => activity.stirredAt.get(at) ?? 0),
  );
}

function noteScroll() {
  activity.shiftedAt = performance.now();
  wakeWatcher();
}

function noteLoad() {
  activity.loadedAt = performance.now();
  wakeWatcher();
}

/** @param {Event} event */
function noteInput(event) {
  const [field] = event.composedPath();
  if (field instanceof Node) activity.alteredAt.set(field, performance.now());
}

// The parser's own insertions are many, and say nothing that the load does not.
if (document.readyState === "loading") addEventListener("DOMContentLoaded", () => observeRoot(document), true);
else observeRoot(document);
addEventListener("scroll", noteScroll, { capture: true, passive: true });
addEventListener("input", noteInput, true);
addEventListener("DOMContentLoaded", noteLoad);
addEventListener("load", noteLoad);
