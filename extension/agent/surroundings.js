// What stands around an element: its row or card, its heading, and the words beside it.
/* global TEST_ID_ATTRIBUTES, attributeOf, builtIn, collapse, flatParent, isA, isFormField, labelsOf, lineage */
/* global lookAlike, remembering, tagOf */
/* exported NEVER_READ, RECORDS, recordOf, sectionOf, textRuns, wholeWords, wordsBeside */
"use strict";

const RECORDS = "tr, li, article, [role=row], [role=listitem], [role=article], [role=treeitem]";
const SECTIONS = `form, fieldset, section, dialog, aside, nav, main, details, [role=dialog], [role=alertdialog],
  [role=region], [role=form], [role=tabpanel], [role=group], [role=radiogroup]`;
const TITLES = "h1, h2, h3, h4, h5, h6, legend, caption, [role=heading]";
const NEVER_READ = "script, style, svg, select, textarea, [contenteditable], [hidden]";
/** Words that are no part of a record's identity: its controls', and its age. */
const NOT_RECORD_WORDS = `${NEVER_READ}, button, time, relative-time, [role=button], [role=menu]`;
const RECORD_KEY = /^data-(?:.*-)?(?:id|key|uuid|sku)$/;
/** Text nodes read for one answer, so that a huge page costs no more than a small one. */
const MOST_TEXT_NODES = 40;
const CARD_DEPTH = 6;

/**
 * Cuts between words, so that no half of a secret escapes the mask.
 * @param {string} text
 * @param {number} limit
 */
function wholeWords(text, limit) {
  const words = collapse(text);
  return words.length <= limit ? words : words.slice(0, Math.max(words.lastIndexOf(" ", limit), 0));
}

/**
 * Reads text nodes, not layout: this runs for every action of a green run.
 * @param {Element} holder
 * @param {(element: Element) => boolean} skips
 * @returns {string[]}
 */
function textRuns(holder, skips) {
  /** @type {string[]} */
  const runs = [];
  const read = (/** @type {Element} */ element) => {
    for (let node = builtIn(builtIn(element, "shadowRoot") ?? element, "firstChild"); node; node = builtIn(node, "nextSibling")) {
      if (runs.length >= MOST_TEXT_NODES) break;
      if (node instanceof Text && node.data.trim()) runs.push(node.data);
      else if (node instanceof Element && !skips(node)) read(node);
    }
  };
  read(holder);
  return runs;
}

/**
 * A card is known by its twin: a like sibling with a control that looks and reads the same.
 * @param {Element} card
 * @param {Element} element
 */
function hasTwinCard(card, element) {
  const isTwin = (/** @type {Element} */ other) =>
    attributeOf(other, "class") === attributeOf(element, "class") &&
    attributeOf(other, "name") === attributeOf(element, "name") &&
    other.textContent?.trim() === element.textContent?.trim();
  return [card.previousElementSibling, card.nextElementSibling].some((sibling) => {
    if (!sibling || !lookAlike(card, sibling)) return false;
    return Array.prototype.some.call(sibling.getElementsByTagName(tagOf(element)), isTwin);
  });
}

/**
 * The row, list item or card that the element belongs to.
 * @param {Element} element
 * @returns {{text: string, title: string, key: string} | null}
 */
function recordOf(element) {
  const ownLabels = isFormField(element) ? labelsOf(element) : [];
  const skips = (/** @type {Element} */ at) => at === element || ownLabels.includes(at) || isA(at, NOT_RECORD_WORDS);
  const ancestors = lineage(element).slice(1);
  const edge = ancestors.findIndex((at) => isA(at, "dialog, nav, main, body, [role=dialog], [role=menu]"));
  for (const [depth, holder] of ancestors.slice(0, edge < 0 ? undefined : edge).entries()) {
    if (!isA(holder, RECORDS) && (isFormField(element) || depth >= CARD_DEPTH || !hasTwinCard(holder, element))) continue;
    const key = holder.getAttributeNames().find((name) => RECORD_KEY.test(name) && !TEST_ID_ATTRIBUTES.includes(name));
    const runs = textRuns(holder, skips);
    if (!runs.length && !key) continue;
    return {
      text: wholeWords(runs.join(" "), 160),
      title: wholeWords(runs[0] ?? "", 80),
      key: (key && attributeOf(holder, key)) ?? "",
    };
  }
  return null;
}

/**
 * The last heading before the element, in the nearest part of the page that has one.
 * @type {(element: Element) => string}
 */
const sectionOf = remembering((element) => {
  let before = element.previousElementSibling;
  for (let looked = 0; before && looked < 20; before = before.previousElementSibling, looked++) {
    const wraps = isA(before, "header, hgroup, [class*=header i], [class*=title i]") && !isA(before, SECTIONS);
    const title = isA(before, TITLES) ? before : wraps ? before.querySelector(TITLES) : null;
    if (title) return wholeWords(title.textContent ?? "", 80);
  }
  const parent = flatParent(element);
  if (!parent) return "";
  return (isA(parent, SECTIONS) && wholeWords(attributeOf(parent, "aria-label") ?? "", 80)) || sectionOf(parent);
});

/**
 * The words just before and after the element. Numbers are left out: they are mostly data.
 * @param {Element} element
 */
function wordsBeside(element) {
  const skips = (/** @type {Element} */ at) => isA(at, NEVER_READ);
  const nearby = lineage(element).slice(0, 4);
  const sides = /** @type {const} */ (["previousSibling", "nextSibling"]).map((side) => {
    for (const at of nearby) {
      for (let node = at[side], looked = 0; node && looked < 6; node = node[side], looked++) {
        const runs = node instanceof Text ? [node.data] : node instanceof Element && !skips(node) ? textRuns(node, skips) : [];
        const text = wholeWords(runs.slice(0, 3).join(" "), 60);
        if (text) return text;
      }
    }
    return "";
  });
  return collapse(sides.join(" ").replace(/\S*\d\S*/g, ""));
}
