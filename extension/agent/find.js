// The `find` question: this frame's matches in document order, with its child frames in place.
/* global elementOf, faceOf, frameIds, handleOf, inDocumentOrder, isA, isBehindModal, isBuried, lineage */
/* global matchForms, noteGlimpses, questions, remembering, renderedText, scopesOfText, textFits */
/* global unburiedText, visibleFrames */
/* exported searchFrame */
"use strict";

const MOST_PROBED = 50;

/**
 * @typedef {object} Search
 * @property {Form[]} forms
 * @property {string} [anchor] the words of `within:"…"`
 * @property {number[]} [scopes] what `within:(…)` found in this frame
 * @property {boolean} [files] hidden file inputs count too
 * @property {boolean} [one] one match is wanted, so those that a person cannot mean are left out
 * @property {boolean} [sighted] it is for a check, so what is covered for good does not count
 */

/**
 * The words that were asked for may be covered, though their element is not.
 * @param {Element} element
 * @param {Form[]} forms
 * @param {boolean} probes
 */
function isUncovered(element, forms, probes) {
  const worded = forms.filter((form) => form.by === "text" && textFits(form, renderedText(element)));
  const isWhole = (/** @type {Form} */ form) => textFits(form, unburiedText(element, probes));
  return !isBuried(element, probes) && worded.every(isWhole);
}

/**
 * @param {Element[]} matches
 * @param {Search} search
 */
function narrowed(matches, { forms, one, sighted }) {
  const seen = sighted ? matches.filter((element, place) => isUncovered(element, forms, place < MOST_PROBED)) : matches;
  if (!one || seen.length < 2 || seen.length > MOST_PROBED) return seen;
  const inReach = seen.filter((element) => !isBehindModal(element) && !isBuried(element));
  return inReach.length ? inReach : seen;
}

/**
 * @param {Element} element
 * @param {Search} search
 */
function isSeen(element, { forms, files }) {
  return forms[0].by === "focus" || faceOf(element) !== null || Boolean(files && isA(element, "input[type=file i]"));
}

/** Naming the buttons of many rows asks the same search, as JSON, once for each row. */
const foundInFrame = remembering((/** @type {string} */ key) => {
  const search = /** @type {Search} */ (JSON.parse(key));
  return matchForms(search.forms, { counts: (at) => isSeen(at, search) });
});

/** For each of the matches, and each ancestor of one, the matches that it is or holds. */
const holdersOf = remembering((/** @type {Element[]} */ matches) => {
  /** @type {Map<Element, Element[]>} */
  const holders = new Map();
  for (const match of matches) {
    for (const at of lineage(match)) (holders.get(at) ?? holders.set(at, []).get(at))?.push(match);
  }
  return holders;
});

/**
 * @param {Search} search
 * @returns {{matches: Element[], scopes: Element[] | null, inside: (element: Element) => boolean}}
 */
function searchFrame(search) {
  const { forms, anchor, scopes: given, files } = search;
  /** @type {Element[] | null} */
  let scopes = given ? given.flatMap((handle) => elementOf(handle) ?? []) : null;
  let scopeSet = new Set(scopes);
  // An element's own words are inside it, though it is not inside itself.
  const ownDepth = anchor !== undefined || forms.every((form) => form.by === "text") ? 0 : 1;
  const inside = (/** @type {Element} */ at) => !scopes || lineage(at).slice(ownDepth).some((up) => scopeSet.has(up));
  const counts = (/** @type {Element} */ at) => inside(at) && isSeen(at, search);
  let found = !forms.length ? [] : scopes ? matchForms(forms, { scopes, counts }) : foundInFrame(JSON.stringify({ forms, files }));
  if (anchor !== undefined) {
    const holders = holdersOf(found.length ? found : visibleFrames());
    scopes = scopesOfText(anchor, holders);
    scopeSet = new Set(scopes);
    found = found.length ? [...new Set(scopes.flatMap((scope) => holders.get(scope) ?? []))] : [];
  }
  return { matches: narrowed(found, search), scopes, inside: (at) => inside(at) || scopeSet.has(at) };
}

/**
 * Items are handles, and {frame, scoped} for each child frame to search as well.
 * @param {Search} search
 */
function findItems(search) {
  const { matches, scopes, inside } = searchFrame(search);
  if (search.forms[0]?.by === "focus") {
    const frame = frameIds.get(matches[0]);
    return { items: [frame ? { frame, scoped: true } : handleOf(matches[0])], scope: true };
  }
  if (search.sighted && !matches.length) noteGlimpses(search);
  const isMatch = new Set(matches);
  const frames = new Set(narrowed(visibleFrames(), { ...search, forms: [], one: false }).filter((owner) => search.anchor !== undefined || inside(owner)));
  const items = inDocumentOrder([...matches, ...frames]).flatMap((element) => [
    ...(isMatch.has(element) ? [handleOf(element)] : []),
    ...(frames.has(element) ? [{ frame: frameIds.get(element), scoped: inside(element) }] : []),
  ]);
  const stale = Boolean(search.scopes && scopes?.length !== search.scopes.length);
  return { items, scope: !scopes || scopes.length > 0, stale };
}

/** @param {Search} search */
questions.find = (search) => {
  try {
    return findItems(search);
  } catch (error) {
    // A selector or path that the browser cannot read is the script's fault.
    const isPathType = error instanceof TypeError && /node set/.test(error.message);
    if (!(error instanceof DOMException) && !isPathType) throw error;
    return { malformed: error.message.replace(/^Failed to execute .*?: /, "") };
  }
};
