// What the controls that libraries draw are set to: comboboxes, segmented fields, sliders, editors.
/* global FIELDS, ariaOf, attributeOf, builtIn, collapse, encloses, flatClosest, flatParent, hidesContent */
/* global holds, isA, isAriaHidden, isTextField, isVisible, lineage, paintsBox, renderedChildren, renderedText */
/* global referencedBy, roleOf, shadowOf, styleOf, textOrValue */
/* exported SLIDERS, choicesIn, codeEditorOf, codeIn, drawnValue, segmentedOf, segmentedText, segmentsOf */
/* exported shellOf, shownChoices, valueOf, wordsOfChoice */
"use strict";

const SLIDERS = "input[type=range i], [role=slider]";
const CODE_EDITORS = ".monaco-editor, .cm-editor, .CodeMirror, .ace_editor";
const CODE_LINES = ".view-lines > .view-line, .cm-line, .CodeMirror-code .CodeMirror-line, .ace_line";
const NO_CHOICE = "[data-placeholder], [aria-hidden=true], [role=listbox], [aria-live], input, label, legend, kbd, svg";
const PLACEHOLDERS = "[class*=placeholder i], [id*=placeholder i]";

/** @param {Element} element */
function isFramed(element) {
  const outline = element.querySelector(":scope > fieldset");
  return paintsBox(element) || paintsBox(element, "::before") || (outline !== null && paintsBox(outline));
}

/**
 * The box that a person takes for the combobox, where its input is only a sliver of it.
 * @param {Element} input
 * @returns {Element | null}
 */
function shellOf(input) {
  if (!isA(input, "input[role=combobox], input[aria-autocomplete=list]") || !input.checkVisibility({ visibilityProperty: true })) return null;
  if (isVisible(input) && parseFloat(styleOf(input).borderBottomWidth) > 0) return null;
  const hasOtherField = (/** @type {Element} */ at) =>
    [...at.querySelectorAll(FIELDS)].some((other) => other !== input && !isA(other, "[role=combobox]:not(input)") && isVisible(other));
  const shell = lineage(input).slice(1, 6).find((at) => hasOtherField(at) || isFramed(at) || isA(at, "[role=combobox]"));
  return shell && !hasOtherField(shell) && !isA(shell, "body, form, td") && isVisible(shell) && shell.getBoundingClientRect().height < 200 ? shell : null;
}

/**
 * The words of the options that a combobox's list marks as chosen, even while it is shut.
 * @param {Element} combobox
 */
function markedChoices(combobox) {
  const lists = [...referencedBy(combobox, "aria-controls"), ...referencedBy(combobox, "aria-owns")];
  return lists.flatMap((list) => [...list.querySelectorAll("[aria-selected=true]")]).map((option) => collapse(option.textContent ?? ""));
}

/**
 * Some libraries show the choice in the element of their placeholder. It is then marked in the list.
 * @param {Element} part
 */
function isPlaceholder(part) {
  if (!isA(part, PLACEHOLDERS)) return false;
  const input = lineage(part).slice(1, 4).map((at) => at.querySelector("input[role=combobox]")).find(Boolean);
  return !input || !markedChoices(input).includes(renderedText(part));
}

/**
 * The parts of a combobox that each show one choice.
 * @param {Element} holder
 * @returns {Element[]}
 */
function choicesIn(holder) {
  if ((isA(holder, NO_CHOICE) || isPlaceholder(holder)) && !isA(holder, "[role=combobox]:not([data-placeholder])")) return [];
  if (hidesContent(holder) || !/[\p{L}\p{N}]/u.test(renderedText(holder).replace(/^[x×]$/, ""))) return [];
  const children = renderedChildren(holder);
  const hasOwnWords = children.some((child) => child instanceof Text && /[\p{L}\p{N}]/u.test(child.data));
  return hasOwnWords ? [holder] : children.flatMap((child) => (child instanceof Element ? choicesIn(child) : []));
}

/**
 * A chip's words, without the cross that takes it out.
 * @param {Element} choice
 */
function wordsOfChoice(choice) {
  return renderedText(choice).replace(/\s*[×✕✖]$/, "");
}

/**
 * @param {Element} element
 * @returns {string[] | null} null if it is no combobox
 */
function shownChoices(element) {
  const shell = shellOf(element);
  if (shell && isTextField(element)) {
    const drawn = choicesIn(shell).map(wordsOfChoice);
    // An unseen input may sum the choices up for a screen reader.
    return [...drawn, drawn.length && !isVisible(element) ? "" : element.value].filter(Boolean);
  }
  if (!isA(element, "[role=combobox]:not(input, select, textarea)")) return null;
  const typed = [...element.querySelectorAll("input")].filter(isVisible).map((input) => input.value);
  return [...choicesIn(element).map(wordsOfChoice), ...typed].filter(Boolean);
}

/**
 * The parts of a date field, or the boxes of a code, which a person fills as one.
 * @param {Element} element
 * @returns {Element[]}
 */
function segmentsOf(element) {
  if (isA(element, "input, textarea, select")) return [];
  const parts = [...(shadowOf(element) ?? element).querySelectorAll(FIELDS)].filter((at) => isVisible(at) && !isAriaHidden(at));
  const leaves = parts.filter((part) => !parts.some((other) => other !== part && encloses(part, other)));
  const isBox = (/** @type {Element} */ at) => at instanceof HTMLInputElement && isTextField(at) && (at.maxLength === 1 || at.offsetWidth < 80);
  const areAlike = leaves.every((at) => isA(at, "[role=spinbutton]")) || (leaves.length > 3 && leaves.every(isBox));
  return leaves.length > 1 && areAlike ? leaves : [];
}

/**
 * A segmented field, from the hidden input that holds its label or from itself.
 * @param {Element} element
 */
function segmentedOf(element) {
  const holder = isA(element, "input[aria-hidden=true]") ? flatParent(element) : element;
  return holder && holder.querySelectorAll("input, [role=spinbutton]").length <= 16 && segmentsOf(holder).length ? holder : null;
}

/** @param {Element[]} segments */
function segmentedText(segments) {
  if (segments.every(isTextField)) return segments.map((box) => /** @type {HTMLInputElement} */ (box).value).join("");
  const isBlank = (/** @type {Element} */ at) => isA(at, "[data-placeholder]") || !/\d/.test(renderedText(at));
  const around = lineage(segments[0]).find((at) => segments.every((segment) => holds(at, segment)));
  return segments.every(isBlank) || !around ? "" : collapse(builtIn(around, "textContent") ?? "");
}

/**
 * The lines that a code editor has drawn, which in a long text are not all of them.
 * @param {Element} editor
 */
function codeIn(editor) {
  const lines = [...editor.querySelectorAll(CODE_LINES)];
  lines.sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top);
  const textOf = (/** @type {Element} */ line) => (line.querySelector(".cm-placeholder") ? "" : (line.textContent ?? ""));
  return lines.map((line) => textOf(line).replaceAll("\u00a0", " ").replace(/[\u200b\u200c]/g, "")).join("\n");
}

/**
 * @param {Element} element
 * @returns {Element | null} the code editor that this is, or takes the keys of
 */
function codeEditorOf(element) {
  const isInput = isA(element, `${CODE_EDITORS}, textarea, [role=textbox], [contenteditable]`);
  return isInput && !flatClosest(element, ".find-widget, .cm-panels") ? flatClosest(element, CODE_EDITORS) : null;
}

/**
 * @param {Element} element
 * @returns {string | null} null unless it is one of these controls
 */
function drawnValue(element) {
  const editor = codeEditorOf(element);
  if (editor) return codeIn(editor);
  const segmented = isA(element, "[role=group], fieldset, input[aria-hidden=true], [aria-label], [aria-labelledby]") && segmentedOf(element);
  if (segmented) return segmentedText(segmentsOf(segmented));
  if (roleOf(element) === "slider" && !isA(element, "input")) return ariaOf(element, "aria-valuenow");
  const choices = shownChoices(element);
  if (!choices) return null;
  // Words beside a filled input are its adornments.
  return isTextField(element) && element.value && isVisible(element) && attributeOf(element, "aria-expanded") !== "true" ? element.value : choices.join(", ");
}

/**
 * What a check or a capture reads.
 * @param {Element} element
 */
function valueOf(element) {
  return drawnValue(element) ?? textOrValue(element);
}
