// `within:"some text"`: the part of the page that those words stand for.
/* global CONTROLS, builtIn, collapse, elementsWithText, flatChildren, flatParent, isA, isVisible, lineage */
/* global nameOf, queryOnce, renderedText, roleOf, tagOf, textFits, textStarts, transformedText */
/* exported BOUNDARIES, HEADINGS, NAMED_CONTAINERS, lookAlike, scopesOfText, sectionUnder */
"use strict";

const NAMED_CONTAINERS = "[aria-label], [aria-labelledby], fieldset, table, figure, iframe[title]";
const BOUNDARIES = `tr, li, dialog, fieldset, form, section, article, [role=row], [role=listitem], [role=dialog],
  [role=alertdialog], [role=form], [role=region], [role=article]`;
const HEADINGS = "h1, h2, h3, h4, h5, h6, dt, [role=heading]";

/**
 * @param {Element} a
 * @param {Element} b
 */
function lookAlike(a, b) {
  if (tagOf(a) !== tagOf(b)) return false;
  if (!builtIn(a, "classList").length || !builtIn(b, "classList").length) return true;
  return [...builtIn(a, "classList")].some((name) => builtIn(b, "classList").contains(name));
}

/**
 * Whether `other` has words where the first of `path` has the anchor, which is the last.
 * @param {Element} other
 * @param {Element[]} path
 * @returns {boolean}
 */
function repeatsPath(other, [step, ...rest]) {
  if (!lookAlike(step, other)) return false;
  if (!rest.length) return renderedText(other) !== "";
  return flatChildren(other).some((child) => child instanceof Element && repeatsPath(child, rest));
}

/**
 * @param {Element[]} path from a possible card down to the anchor
 * @param {string} words
 */
function isCard(path, words) {
  const [card] = path;
  if (isA(card, "td, th, [role=cell], [role=gridcell]")) return false;
  // A mere wrapper of the words is one part of something larger, unless it is a titled block or one row of a list.
  const isTitled = path.slice(1).some((at) => isA(at, HEADINGS));
  const isWrapper = renderedText(card) === words && !isTitled && !card.querySelector(CONTROLS.replace("a[href],", ""));
  if (isWrapper && path.length < 2) return false;
  const parent = flatParent(card);
  const siblings = (parent ? flatChildren(parent) : []).filter((other) => other instanceof Element);
  return siblings.some((other) => other !== card && repeatsPath(other, path) && (!isWrapper || areRows(card, other)));
}

/**
 * Of one named kind, and one above the other.
 * @param {Element} a
 * @param {Element} b
 */
function areRows(a, b) {
  const [first, second] = [a.getBoundingClientRect(), b.getBoundingClientRect()];
  return builtIn(a, "classList").length > 0 && builtIn(a, "classList").value === builtIn(b, "classList").value && first.left === second.left && first.top !== second.top;
}

/**
 * Under one of several headings in a row, only what follows it, up to the next, is its own.
 * @param {Element} heading
 * @returns {Element[] | null}
 */
function sectionUnder(heading) {
  if (!heading.matches(HEADINGS)) return null;
  const siblings = [...builtIn(heading.parentNode ?? heading, "childNodes")].filter((node) => node instanceof Element);
  const isPeer = (/** @type {Element} */ other) => other !== heading && tagOf(other) === heading.localName;
  if (!siblings.some((other) => isPeer(other) && isA(other, HEADINGS))) return null;
  const following = siblings.slice(siblings.indexOf(heading));
  const end = following.findIndex((other) => isPeer(other) && isA(other, HEADINGS));
  return end < 0 ? following : following.slice(0, end);
}

/**
 * @param {Element} anchor
 * @param {string} words
 * @param {Map<Element, Element[]>} holders every match, and every ancestor of one
 * @returns {Element[]}
 */
function climbFromAnchor(anchor, words, holders) {
  /** @type {Element[]} */
  const path = [];
  for (const at of lineage(anchor)) {
    path.unshift(at);
    if (holders.has(at) || isA(at, BOUNDARIES) || isCard(path, words)) return [at];
    const section = sectionUnder(at);
    if (section) return section;
  }
  return path.slice(0, 1);
}

/**
 * Elements with exactly these words, or with them as a run of their own beside other content.
 * @param {Form} form
 * @returns {Element[]}
 */
function anchorsFor(form) {
  const whole = elementsWithText(form).filter(isVisible);
  if (whole.length) return whole;
  return textStarts(form).flatMap((node) => {
    const parent = flatParent(node);
    return parent && textFits(form, collapse(transformedText(node, parent))) && isVisible(parent) ? parent : [];
  });
}

/**
 * @param {string} text
 * @param {Map<Element, Element[]>} holders of what the target finds in the whole frame
 * @returns {Element[]}
 */
function scopesOfText(text, holders) {
  const form = { by: "text", value: text };
  const isContainer = (/** @type {Element} */ at) => !isA(at, CONTROLS) && !/^(img|heading)$/.test(roleOf(at));
  const named = queryOnce(NAMED_CONTAINERS).filter((at) => isContainer(at) && textFits(form, nameOf(at)) && isVisible(at));
  if (named.length) return named;
  return anchorsFor(form).flatMap((anchor) => climbFromAnchor(anchor, collapse(text), holders));
}
