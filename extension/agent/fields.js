// Getting fields ready for keys.
/* global CONTROLS, SLIDERS, accountOf, addToLook, arm, catchesUp, codeStartingAt, controlOf, elementOf */
/* global faceOf, flatClosest, focusedElement, forgetPage, handleOf, holds, inWords, isA, isDisabled */
/* global isEditingHost, isTextField, isVisible, lineage, hasNativeList, nextFrame, questions, segmentedOf */
/* global segmentsOf, shadowOf, sortOfField, standInOf, styledFaceOf, tickOf, tickState, wasJustStirred */
/* global askWitness */
/* exported fieldOf, takesText */
"use strict";

/** No person's first key comes sooner after the focus, so a page may count on timers that are shorter. */
const FIRST_KEY_MS = 100;

/** What is selected before typing: "caret" leaves it as it is. @typedef {"all" | "end" | "caret"} Selecting */

/**
 * The element that takes the keys: a label's control, an editor's root, a component's one field.
 * @param {Element} element
 * @returns {Element}
 */
function fieldOf(element) {
  const control = controlOf(element);
  const segmented = segmentedOf(control);
  if (segmented) return segmented;
  const editor = lineage(control).find(isEditingHost);
  if (isTextField(control) || control instanceof HTMLSelectElement) return control;
  if (editor) return editor;
  const parts = [...(shadowOf(control) ?? control).querySelectorAll("input, textarea, select, [contenteditable], [role=textbox], [role=slider]")];
  // A code editor or a terminal takes its keys through a field that is there but cannot be seen.
  const proxies = parts.filter((part) => takesText(part) && !isA(part, "input, [readonly]") && part.checkVisibility());
  const visible = parts.filter((part) => (isVisible(part) || isA(part, SLIDERS)) && !isA(part, "[aria-hidden=true]"));
  const usable = visible.length ? visible : proxies;
  return usable.length === 1 ? usable[0] : control;
}

/** @param {Element} field */
function takesText(field) {
  return isTextField(field) || isEditingHost(field) || Boolean(/** @type {any} */ (field).editContext);
}

/**
 * @param {Element} element
 * @param {boolean} writes
 */
function keyTakerOf(element, writes) {
  if (writes) return fieldOf(element);
  const nearest = flatClosest(controlOf(element), `${CONTROLS}, summary, [tabindex]`);
  // A region that only scripts focus does not take keys on behalf of what it holds.
  const focusable = nearest !== element && nearest?.matches(":is(main, section, dialog, [role=main], [role=dialog])[tabindex='-1']") ? null : nearest;
  return focusable && focusable !== element && holds(focusable, fieldOf(element)) && fieldOf(element) !== element
    ? fieldOf(element)
    : (focusable ?? fieldOf(element));
}

/**
 * @param {{handle: number, writes: boolean}} question
 * @returns {Aim}
 */
function keysObstacle({ handle, writes }) {
  const element = elementOf(handle);
  if (!element) return { state: "gone" };
  const field = keyTakerOf(element, writes);
  if (field === document.body && !writes) return { state: "ready" };
  const readOnly = writes && isA(field, "input[readonly], textarea[readonly], [aria-readonly=true]");
  if (isDisabled(field) || readOnly) return { state: "disabled" };
  const focused = focusedElement();
  return holds(field, focused) ? { state: "ready" } : { state: "unfocused", by: focused ? inWords(focused) : "nothing" };
}

questions.keysObstacle = keysObstacle;

/**
 * @param {Element} field
 * @param {"all" | "end"} part
 */
function selectContent(field, part) {
  const selection = getSelection();
  if (isTextField(field)) field.select();
  else if (isEditingHost(field)) selection?.selectAllChildren(field);
  if (part === "all") return;
  // setSelectionRange() throws on email and number fields.
  if (isTextField(field)) selection?.modify("move", "forward", "documentboundary");
  else selection?.collapseToEnd();
}

/**
 * A page may fill in a field just after showing it, and an editor learns of the focus and of a
 * selection only by the next frame.
 * @param {Element} field
 * @param {Selecting} [select]
 */
async function takeFocus(field, select) {
  const isEditor = takesText(field) && !isTextField(field);
  if (wasJustStirred(field)) await catchesUp(2);
  const hadFocus = holds(field, focusedElement());
  const since = Date.now();
  /** @type {HTMLElement} */ (segmentsOf(field)[0] ?? field).focus?.();
  const left = hadFocus ? 0 : askWitness({ ask: "lastDue", since, within: FIRST_KEY_MS })?.left;
  if (left) await new Promise((resolve) => setTimeout(resolve, left + 1));
  if (isEditor && !hadFocus) await catchesUp(1);
  if (!select || select === "caret" || !/^(plain|rich)$/.test(sortOfField(field) ?? "") || !holds(field, focusedElement())) return;
  selectContent(field, select);
  if (isEditor) await nextFrame();
}

/**
 * Focuses the element and arms the guard. `select` prepares a field for typing.
 * @param {{handle: number, kind: InputKind, select?: Selecting, text?: string, look: number}} question
 */
questions.focus = async ({ handle, kind, select, text = "", look }) => {
  const named = elementOf(handle);
  if (!named) return { state: "gone" };
  const element = codeStartingAt(named, text) ?? named;
  const question = { ask: "keysObstacle", handle: handleOf(element), writes: Boolean(select) };
  const field = keyTakerOf(element, question.writes);
  if (/^(ready|unfocused)$/.test(keysObstacle(question).state)) await takeFocus(field, select);
  forgetPage();
  const aim = field.isConnected ? keysObstacle(question) : { state: "gone" };
  if (aim.state !== "ready") {
    addToLook(look, question, aim);
    return aim;
  }
  arm(field, kind);
  return { ...aim, field: handleOf(field), description: inWords(field), ...(select && accountOf(field, select, text)) };
};

/**
 * What kind of control a target is, for `select`, `check` and `upload`.
 * @param {{handle: number}} question
 */
questions.control = ({ handle }) => {
  const element = elementOf(handle);
  if (!element) return { gone: true };
  const [field, tick, control] = [fieldOf(element), tickOf(element), controlOf(element)];
  const standIn = styledFaceOf(field) ? null : standInOf(field);
  return {
    description: inWords(element),
    disabled: isA(control, ":disabled, [inert] *, [aria-disabled=true], [aria-disabled=true] *") || (element !== control && isDisabled(element)),
    select: hasNativeList(field) && !standIn ? handleOf(field) : undefined,
    standIn: standIn ? handleOf(standIn) : undefined,
    tick: tick ? { handle: handleOf(faceOf(tick) ? tick : element), state: tickState(tick) } : undefined,
    files: control instanceof HTMLInputElement && control.files ? { handle: handleOf(control), multiple: control.multiple } : undefined,
  };
};
