// What a page that has stopped a test complains of, and which of its fields it wants filled in.
/* global CONTROLS, DRAWN_AS_FIELD, FIELDS, RECORDS, attributeOf, controlLine, flatClosest, isA, isDisabled, lineage */
/* global nameOf, renderedText, shownOnes, targetLineOf, targetsFor */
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

/**
 * A box in a row, or one without words, may choose a record for the next action to work on.
 * @param {Element} field
 */
function mayChooseRecord(field) {
  return isA(field, "[type=checkbox i], [type=radio i]") && (!nameOf(field) || Boolean(flatClosest(field, RECORDS)));
}

/**
 * @param {Element} field
 * @param {string[]} alerts a label that holds one had other words before the form was sent
 */
function blankOf(field, alerts) {
  const { unique, counted } = targetsFor(field, alerts.some((alert) => nameOf(field).includes(alert)));
  const option = field instanceof HTMLSelectElement ? [...field.options].find((at) => at.value && !at.disabled)?.label : undefined;
  return { field: controlLine(field), line: targetLineOf(field), target: (unique[0] ?? counted).target, type: attributeOf(field, "type")?.toLowerCase(), option };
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
  const blanks = fields.filter((at) => isBlank(at) && !isDisabled(at) && !mayChooseRecord(at)).sort((a, b) => Number(isRequired(b)) - Number(isRequired(a)));
  const alerts = [...new Set(shown.map(renderedText))].filter((text) => text.length < 300).slice(0, 5);
  return {
    alerts,
    unfilled: fields.filter((at) => isBlank(at) || isRequired(at)).map(controlLine),
    blanks: blanks.slice(0, MOST_BLANKS).map((at) => ({ ...blankOf(at, alerts), wanted: wantsOnly && flagged.has(at) })),
  };
}
