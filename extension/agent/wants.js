// What a page that has stopped a test complains of, and which of its fields it wants filled in.
/* global CONTROLS, DRAWN_AS_FIELD, FIELDS, attributeOf, controlLine, flatClosest, isA, isDisabled, lineage */
/* global renderedText, shownOnes, targetsFor */
/* exported complaints, refusedFields */
"use strict";

const COMPLAINTS = "[class*=error i], [class*=danger i], [class*=invalid i], [class*=negative i]";
const MOST_BLANKS = 30;

/** The fields that validation has refused. A script's reportValidity() leaves no other trace. */
const refusedFields = new WeakSet();
addEventListener("invalid", ({ target }) => target && refusedFields.add(target), true);

/** By name, since a page may build a field anew. @type {Set<string>} */
const enteredFields = new Set();
addEventListener("input", ({ target }) => target instanceof Element && enteredFields.add(controlLine(target)), true);

/** @param {Element} field */
function isBlank(field) {
  return isA(field, "[type=checkbox i]") ? !isA(field, ":checked") : !(/** @type {HTMLInputElement} */ (field).value);
}

/**
 * A complaint is about a field if no other is as near to it.
 * @param {Element} complaint
 * @param {Element[]} fields
 */
function fieldBeside(complaint, fields) {
  const nearest = lineage(complaint).map((at) => fields.filter((field) => Node.prototype.contains.call(at, field))).find((held) => held.length);
  return nearest?.length === 1 ? nearest : [];
}

/** @param {Element} field */
function blankOf(field) {
  const { unique, counted } = targetsFor(field);
  const option = field instanceof HTMLSelectElement ? [...field.options].find((at) => at.value && !at.disabled)?.label : undefined;
  return { field: controlLine(field), target: (unique[0] ?? counted).target, type: attributeOf(field, "type")?.toLowerCase(), option };
}

/**
 * `blanks` are the empty fields, and those that the page complains of are `wanted`. None is wanted
 * if the page also refuses a value, or if the test has entered nothing in this document.
 */
function complaints() {
  const fields = shownOnes(DRAWN_AS_FIELD);
  const shown = shownOnes(COMPLAINTS).filter((at) => !flatClosest(at, CONTROLS) && !at.querySelector(FIELDS) && renderedText(at));
  const marked = fields.filter((at) => refusedFields.has(at) || isA(at, "[aria-invalid=true]"));
  const flagged = new Set([...marked, ...shown.flatMap((at) => fieldBeside(at, fields))]);
  const wantsOnly = enteredFields.size > 0 && [...flagged].every((at) => isBlank(at) && !enteredFields.has(controlLine(at)));
  const isRequired = (/** @type {Element} */ at) => flagged.has(at) || isA(at, ":invalid");
  const blanks = fields.filter((at) => isBlank(at) && !isDisabled(at)).sort((a, b) => Number(isRequired(b)) - Number(isRequired(a)));
  return {
    alerts: [...new Set(shown.map(renderedText))].filter((text) => text.length < 300).slice(0, 5),
    unfilled: fields.filter((at) => isBlank(at) || isRequired(at)).map(controlLine),
    blanks: blanks.slice(0, MOST_BLANKS).map((at) => ({ ...blankOf(at), wanted: wantsOnly && flagged.has(at) })),
  };
}
