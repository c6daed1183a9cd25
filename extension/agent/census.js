// What the page's markup holds: its roots, and the matches of selectors. A walk of a large page is
// slow, so its result is kept until a mutation could have changed it.
/* global areMutationsHeard, isA, observeRoot, probeShadow, remembering, tagOf */
/* exported forgetCensus, lasting, noteInCensus, queryAll, queryOnce, rootsUnder, surveyOf */
"use strict";

/** Past this many, a new walk is no slower than going through them. */
const MOST_ADDED = 500;
const MOST_KEPT = 100;

const census = {
  /** Counts mutations. */
  serial: 0,
  /** What was found out before this is forgotten. */
  validFrom: 0,
  /** The latest change to the tree or its text. */
  treeAt: 0,
  /** The latest change to each attribute. @type {Map<string, number>} */
  attributesAt: new Map(),
  /** @type {{element: Element, at: number}[]} */
  added: [],
};

function forgetCensus() {
  Object.assign(census, { validFrom: ++census.serial, added: [] });
}

/** @param {MutationRecord} record */
function noteInCensus({ attributeName, addedNodes }) {
  const at = ++census.serial;
  if (attributeName) return void census.attributesAt.set(attributeName.toLowerCase(), at);
  census.treeAt = at;
  for (const element of addedNodes) if (element instanceof Element) census.added.push({ element, at });
  if (census.added.length > MOST_ADDED) forgetCensus();
}

/** @param {number} serial */
function addedSince(serial) {
  return census.added.flatMap(({ element, at }) => (at > serial && element.isConnected ? element : []));
}

/**
 * Wraps a function of the markup alone, so that its result outlives forgetPage().
 * @template K, V
 * @param {(key: K) => V} compute
 * @param {(old: V, since: number, key: K) => V | undefined} [update] the old result as it now
 *   stands, or nothing if it must be worked out anew; by default, any change to the tree ends it
 * @returns {(key: K) => V}
 */
function lasting(compute, update = (old, since) => (census.treeAt > since ? undefined : old)) {
  /** @type {Map<K, {value: V, at: number}>} */
  const kept = new Map();
  return (key) => {
    if (!areMutationsHeard()) return compute(key);
    const old = kept.get(key);
    if (old?.at === census.serial) return old.value;
    const value = (old && old.at >= census.validFrom ? update(old.value, old.at, key) : undefined) ?? compute(key);
    if (kept.size > MOST_KEPT) kept.clear();
    kept.set(key, { value, at: census.serial });
    return value;
  };
}

/** @param {Element} element */
function isHere(element) {
  return element.isConnected && element.ownerDocument === document;
}

/**
 * The shadow roots and custom elements at and under a node, but not inside those roots.
 * @param {Node} top
 */
function surveyOne(top) {
  /** @type {{shadows: ShadowRoot[], custom: Element[]}} */
  const found = { shadows: [], custom: [] };
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_ELEMENT);
  for (let node = top instanceof Element ? top : walker.nextNode(); node; node = walker.nextNode()) {
    const element = /** @type {Element} */ (node);
    const shadow = probeShadow(element);
    if (tagOf(element).includes("-")) found.custom.push(element);
    if (shadow) found.shadows.push(shadow);
  }
  return found;
}

/** @typedef {{roots: (Document | ShadowRoot)[], custom: Element[]}} Survey */

/** @param {Document} top @returns {Survey} */
function surveyAll(top) {
  /** @type {Survey} */
  const survey = { roots: [top], custom: [] };
  for (const root of survey.roots) {
    const { shadows, custom } = surveyOne(root);
    for (const element of custom) survey.custom.push(element);
    for (const shadow of shadows) survey.roots.push(shadow);
    shadows.forEach(observeRoot);
  }
  return survey;
}

/** @param {Survey} old @param {number} since */
function updateSurvey(old, since) {
  if (census.treeAt <= since) return old;
  const isPlain = (/** @type {Element} */ top) => Object.values(surveyOne(top)).every((found) => !found.length);
  const isIntact = old.custom.every(isHere) && old.roots.every((root) => root instanceof Document || isHere(root.host));
  return isIntact && addedSince(since).every(isPlain) ? old : undefined;
}

/** The document and every shadow root under it, closed ones too; and the custom elements in them. */
const surveyOf = remembering(lasting(surveyAll, updateSurvey));

/** @param {Document} top */
function rootsUnder(top) {
  return surveyOf(top).roots;
}

/** @param {string} selector */
function searchRoots(selector) {
  const roots = rootsUnder(document);
  return { roots, matches: roots.flatMap((root) => [...root.querySelectorAll(selector)]) };
}

/**
 * Whether an element's own tag and attributes decide it, whatever its state or place.
 * @param {string} selector
 */
function isAboutMarkup(selector) {
  const bare = selector.replace(/\[[\w\s=*^$~"'-]*\]/g, "*").replace(/:(not|is)\(|\)/g, "");
  return bare.split(",").every((part) => /^[\w*#.-]+$/.test(part.trim()));
}

/** @param {string} selector all that could be an attribute's name in it */
function attributesIn(selector) {
  return selector.toLowerCase().replaceAll(".", " class ").replaceAll("#", " id ").match(/[\w-]+/g) ?? [];
}

/**
 * @param {ReturnType<typeof searchRoots>} old
 * @param {number} since
 * @param {string} selector
 */
function updateMatches({ roots, matches }, since, selector) {
  const brings = (/** @type {Element} */ top) => isA(top, selector) || Element.prototype.querySelector.call(top, selector);
  if (roots !== rootsUnder(document) || attributesIn(selector).some((name) => (census.attributesAt.get(name) ?? 0) > since)) return undefined;
  if (census.treeAt <= since) return { roots, matches };
  return addedSince(since).some(brings) ? undefined : { roots, matches: matches.filter((match) => isHere(match) && isA(match, selector)) };
}

const lastingSearch = lasting(searchRoots, updateMatches);

/**
 * @param {string} selector
 * @returns {Element[]}
 */
function queryAll(selector) {
  return isAboutMarkup(selector) ? [...lastingSearch(selector).matches] : searchRoots(selector).matches;
}

/** For a query that is made for each of many elements. @type {(selector: string) => readonly Element[]} */
const queryOnce = remembering(queryAll);
