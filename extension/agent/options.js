// The options of a <select> or a <datalist>, which the browser draws outside the page.
/* global announceChange, collapse, elementOf, isA, notify, questions, styleOf, textOrValue, withoutPictures */
/* exported hasNativeList */
"use strict";

/** @typedef {{handle: number, labels: string[], remove: boolean}} Choice */

/** @param {Element | null} field */
function nativeListOf(field) {
  return field instanceof HTMLSelectElement ? field : field instanceof HTMLInputElement ? field.list : null;
}

/**
 * A page may make its datalist only once something is typed.
 * @param {Element} field
 */
function hasNativeList(field) {
  return nativeListOf(field) !== null || isA(field, "input[list]:not([role])");
}

/**
 * By its label, else by its value, else by its label's words alone.
 * @param {HTMLSelectElement | HTMLDataListElement} list
 * @param {string} label
 * @returns {HTMLOptionElement[]}
 */
function optionsNamed(list, label) {
  const options = [...list.options].filter((option) => list instanceof HTMLDataListElement || styleOf(option).display !== "none");
  /** @type {((option: HTMLOptionElement) => boolean)[]} */
  const tests = [
    (option) => collapse(option.label) === collapse(label),
    (option) => option.value === label,
    (option) => label !== "" && withoutPictures(option.label || option.value) === collapse(label),
  ];
  return tests.map((test) => options.filter(test)).find((found) => found.length) ?? [];
}

/**
 * The options that are to be selected afterwards.
 * @param {HTMLSelectElement | HTMLDataListElement} list
 * @param {Choice} choice
 */
function optionsWanted(list, { labels, remove }) {
  const named = labels.map((label) => optionsNamed(list, label)[0]);
  return remove ? [...list.options].filter((option) => option.selected && !named.includes(option)) : named;
}

/**
 * Whether these options can be chosen, and whether they are the ones chosen now.
 * @param {Choice} question
 */
questions.options = (question) => {
  const field = elementOf(question.handle);
  const list = nativeListOf(field);
  if (!field || !hasNativeList(field)) return { state: "gone" };
  const suggests = field !== list;
  if (!list) return { state: "missing", label: question.labels[0], all: "", suggests };
  const all = [...list.options].slice(0, 30).map((option) => option.label || option.value).join(", ");
  for (const label of question.labels) {
    const [option, ...twins] = optionsNamed(list, label);
    if (!option) return { state: "missing", label, all, suggests };
    if (twins.some((twin) => twin.value !== option.value)) return { state: "ambiguous", label, all };
    if (option.matches(":disabled")) return { state: "disabled", label, all };
  }
  if ((question.labels.length > 1 || question.remove) && !isA(list, "[multiple]")) return { state: "single" };
  const [wanted, text] = [optionsWanted(list, question), textOrValue(field)];
  const done = field === list ? [...list.options].every((option) => option.selected === wanted.includes(option)) : text === wanted[0].value;
  return { state: done ? "chosen" : "ready", text };
};

/**
 * A drop-down is put on the neighbouring option without a word, so that one trusted arrow key
 * makes the choice. Other lists have no such key, and are set outright.
 * @param {Choice} question
 * @returns {{key?: string, gone?: boolean}}
 */
questions.choose = (question) => {
  const select = nativeListOf(elementOf(question.handle));
  if (!select) return { gone: true };
  const wanted = optionsWanted(select, question);
  if (!(select instanceof HTMLSelectElement)) return questions.setValue({ handle: question.handle, value: wanted[0].value });
  const usable = [...select.options].filter((at) => !isA(at, ":disabled") && styleOf(at).display !== "none");
  const place = usable.indexOf(wanted[0]);
  const isDropDown = !select.multiple && select.size < 2 && styleOf(select).appearance !== "base-select";
  // While its list is open, a key only moves the highlight.
  if (CSS.supports("selector(:open)") && select.matches(":open")) {
    select.blur();
    select.focus();
  }
  if (isDropDown && usable.length > 1 && place >= 0) {
    usable[place ? place - 1 : 1].selected = true;
    return { key: place ? "ArrowDown" : "ArrowUp" };
  }
  for (const option of select.options) option.selected = wanted.includes(option);
  notify({ input: "delivered", typed: textOrValue(select) });
  announceChange(select);
  return {};
};
