// Finding controls by their labels.
/* global TICKS, attributeOf, breaksText, collapse, holds, isA, isVisible, joinContent, labelsByControl */
/* global labelsOf, lineage, nameFromOthers, queryAll, referencedBy, renderedText, roleOf, rootsUnder, tagOf */
/* global textFits */
/* exported CONTROLS, FIELDS, WIDGETS, elementsWithLabel, labelTexts */
"use strict";

const FIELDS = `input:not([type=hidden i]), select, textarea, [contenteditable], [role=textbox], [role=combobox],
  [role=checkbox], [role=radio], [role=switch], [role=slider], [role=spinbutton], [role=searchbox]`;
const CONTROLS = `${FIELDS}, button, a[href], output, meter, progress, [role=button], [role=link]`;
const WIDGETS = `${CONTROLS}, summary, [role^=menuitem], [role=tab], [role=option], [role=treeitem]`;

/**
 * @param {Element} element
 * @returns {string}
 */
function textBesideFields(element) {
  const isField = isA(element, "input, select, textarea");
  return isField ? " " : joinContent(element, textBesideFields);
}

/**
 * @param {Element} element
 * @returns {string}
 */
function textBesideControls(element) {
  return isA(element, CONTROLS) ? " " : joinContent(element, textBesideControls);
}

/**
 * As it is seen, and as it is announced: they differ by a required-field star, say.
 * @param {Element[]} sources
 * @param {Element} control
 */
function spellingsOfLabel(sources, control) {
  const naming = { visited: new Set([control]), referenced: true, withHidden: false, generated: false };
  return [sources.map(textBesideFields).join(" "), nameFromOthers(sources, naming)];
}

/**
 * @param {Element} element
 * @returns {string[]}
 */
function labelTexts(element) {
  const references = referencedBy(element, "aria-labelledby");
  const texts = [
    ...labelsOf(element).flatMap((label) => spellingsOfLabel([label], element)),
    ...(references.length ? spellingsOfLabel(references, element) : []),
    attributeOf(element, "aria-label") ?? "",
  ];
  return texts.map(collapse).filter(Boolean);
}

/**
 * The neighbour on one side, unless words stand between.
 * @param {Element} element
 * @param {"nextSibling" | "previousSibling"} side
 * @returns {Element | null}
 */
function neighbourOf(element, side) {
  for (let at = element[side]; at; at = at[side]) {
    if (at instanceof Text && /[\p{L}\p{N}]/u.test(at.data)) return null;
    if (!(at instanceof Element)) continue;
    if (isA(at, FIELDS) || at.querySelector(FIELDS) || /[\p{L}\p{N}]/u.test(renderedText(at))) return at;
  }
  return null;
}

/**
 * A link such as "Help" may stand between a label and its field.
 * @param {Element | null} element
 * @returns {Element | null}
 */
function pastAsides(element) {
  if (!element || isA(element, FIELDS) || element.querySelector(FIELDS)) return element;
  return /[\p{L}\p{N}]/u.test(textBesideControls(element)) ? element : pastAsides(neighbourOf(element, "nextSibling"));
}

/**
 * @param {Element | null} holder
 * @returns {Element[]}
 */
function fieldsIn(holder) {
  if (!holder) return [];
  const fields = isA(holder, FIELDS) ? [holder] : [...holder.querySelectorAll(FIELDS)];
  return fields.filter((field) => isVisible(field) && !labelsOf(field).length);
}

/**
 * A label stands before its field, but after its tick box.
 * @param {Element} label
 * @returns {Element[]}
 */
function fieldsBeside(label) {
  const isTick = (/** @type {Element} */ field) => /^(checkbox|radio|switch)$/.test(roleOf(field));
  const isLabel = (/** @type {Element | null} */ at) => at?.matches("label, th, dt") || at?.querySelector("label, th");
  for (const at of lineage(label)) {
    if (renderedText(at) !== renderedText(label) || isA(at, "tr, li, form, fieldset")) break;
    const [before, after] = [neighbourOf(at, "previousSibling"), pastAsides(neighbourOf(at, "nextSibling"))];
    const ticksLead = at.parentElement?.querySelector(`${FIELDS}, label`)?.matches(FIELDS);
    const ticks = ticksLead && !isLabel(before) ? fieldsIn(before).filter(isTick) : [];
    if (ticks.length) return ticks;
    if (after) return isLabel(after) ? [] : fieldsIn(after);
  }
  return [];
}

/** @param {string} text */
function withoutLabelMarks(text) {
  return collapse(text).replace(/^[\s*＊∗]+|[\s:*：＊∗]+$/g, "");
}

/**
 * Whether a label says this, but for its colon or star, and for a link or button of its own.
 * @param {Element} label
 * @param {Form} form
 */
function saysPlainly(label, form) {
  return [textBesideFields(label), textBesideControls(label)].some((text) => textFits(form, withoutLabelMarks(text)));
}

/**
 * @param {Form} form
 * @returns {Element[]}
 */
function fieldsByUntiedLabel(form) {
  const labels = queryAll("label, th, td, dt, [role=rowheader]").filter((label) => {
    if (/** @type {HTMLLabelElement} */ (label).control || label.querySelector(FIELDS)) return false;
    return textFits(form, renderedText(label)) || saysPlainly(label, form);
  });
  return labels.filter(isVisible).flatMap(fieldsBeside);
}

/**
 * Old forms have only words there: Name: <input>
 * @param {Element} field
 */
function wordsBefore(field) {
  let words = "";
  for (let at = field.previousSibling; at; at = at.previousSibling) {
    if (at instanceof Text) words = at.data + words;
    if (!(at instanceof Element) || (tagOf(at) === "br" && !words.trim())) continue;
    if (breaksText(at) || isA(at, CONTROLS) || at.querySelector(CONTROLS) || !isVisible(at)) break;
    words = renderedText(at) + words;
  }
  return collapse(words);
}

/**
 * @param {Form} form
 * @returns {Element[]}
 */
function fieldsAfterWords(form) {
  return queryAll(FIELDS).filter((field) => {
    if (isA(field, TICKS) || !isVisible(field) || labelTexts(field).length) return false;
    const words = wordsBefore(field);
    return words !== "" && (textFits(form, words) || textFits(form, withoutLabelMarks(words)));
  });
}

/**
 * A select's button is often labelled by its label and its own value together.
 * @param {Form} form
 * @returns {Element[]}
 */
function controlsLabelledInPart(form) {
  return queryAll("[aria-labelledby]").filter((control) => {
    const outside = referencedBy(control, "aria-labelledby").filter((part) => !holds(control, part));
    return isA(control, CONTROLS) && outside.some((part) => textFits(form, renderedText(part)));
  });
}

/**
 * @param {Element} control
 * @param {Form} form
 */
function isPlainlyLabelled(control, form) {
  const labels = [...labelsOf(control), ...referencedBy(control, "aria-labelledby")];
  return labels.some((label) => saysPlainly(label, form)) || labelTexts(control).some((text) => textFits(form, withoutLabelMarks(text)));
}

/**
 * @param {Form} form
 * @param {(element: Element) => boolean} counts whether a match would be kept
 * @returns {Element[]}
 */
function elementsWithLabel(form, counts) {
  const tied = rootsUnder(document).flatMap((root) => [...labelsByControl(root).keys()]);
  const named = new Set([.../** @type {Element[]} */ (tied), ...queryAll("[aria-label], [aria-labelledby]")]);
  const found = [...named].filter((at) => labelTexts(at).some((text) => textFits(form, text)) && counts(at));
  const controls = found.filter((element) => isA(element, CONTROLS));
  if (controls.length) return controls;
  const beside = fieldsByUntiedLabel(form).filter(counts);
  if (beside.length) return beside;
  const marked = [...named].filter((at) => isA(at, CONTROLS) && isPlainlyLabelled(at, form) && counts(at));
  if (marked.length) return marked;
  if (found.length) return found;
  const inPart = controlsLabelledInPart(form).filter(counts);
  return inPart.length ? inPart : fieldsAfterWords(form).filter(counts);
}
