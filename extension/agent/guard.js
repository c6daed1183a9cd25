// Stops aite's input from reaching any element but the one it was aimed at. The page can change
// between aiming and the event, so the event itself is checked, before the page hears of it.
/* global askWitness, attributeOf, elementAt, endAction, focusedElement, forgetPage, heldIn, holds, isDisabled */
/* global isTextField, notify, questions, shadowOf, standsFor, tagOf */
/* exported arm, armed, armedAt */
"use strict";

/** @typedef {"press" | "hover" | "key" | "text"} InputKind */

const POINTER_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "dblclick", "contextmenu"];
const KEY_EVENTS = ["keydown", "keypress", "beforeinput", "textInput", "keyup"];
/** A person may take over a browser whose run was killed. */
const ARMED_FOR_MS = 10000;
const LONGEST_REPORTED = 500;

/**
 * With no element, all input of the kind is stopped: it was meant for a child frame.
 * @type {{element: Element | null, kind: InputKind, verdict: string, until: number, written?: string, rewritten?: boolean} | null}
 */
let armed = null;
let armedAt = 0;

/**
 * @param {Element | null} element
 * @param {InputKind} kind
 */
function arm(element, kind) {
  armedAt = performance.now();
  armed = { element, kind, verdict: "", until: armedAt + ARMED_FOR_MS };
  listenToInput(); // document.open() removes every listener.
}

/**
 * @param {MouseEvent} event
 * @param {Element} element
 */
function pointerReaches(event, element) {
  const [first] = event.composedPath();
  if (!(first instanceof Element)) return false;
  const hit = shadowOf(first) ? elementAt(event.clientX, event.clientY) : first;
  return standsFor(hit, element) && (event.type === "pointermove" || !isDisabled(element));
}

/**
 * A field that the page redraws while it is typed in is still that field.
 * @param {Element} element
 */
function holdsFocus(element) {
  const focused = focusedElement();
  if (!focused || element.isConnected) return holds(element, focused);
  const marks = (/** @type {Element} */ at) =>
    JSON.stringify([tagOf(at), ...["id", "name", "type", "placeholder", "aria-label"].map((name) => attributeOf(at, name))]);
  return armed?.verdict === "delivered" && marks(focused) === marks(element);
}

/**
 * @param {Event} event
 * @param {NonNullable<typeof armed>} aim
 * @returns {boolean | null} null when this event decides nothing
 */
function reachesAim(event, { element, kind, verdict }) {
  const undecided = verdict === "";
  const decides = {
    press: undecided && event.type === "pointerdown",
    hover: undecided && event.type === "pointermove",
    key: undecided && /^(keydown|beforeinput)$/.test(event.type),
    text: verdict !== "blocked" && /^(keydown|beforeinput)$/.test(event.type),
  }[kind];
  if (!decides) return null;
  forgetPage();
  if (!element) return false;
  return event instanceof MouseEvent ? pointerReaches(event, element) : holdsFocus(element);
}

/** @param {Event} event */
function guardInput(event) {
  if (!armed || !event.isTrusted || performance.now() > armed.until) return;
  const reaches = reachesAim(event, armed);
  const verdict = reaches === null ? armed.verdict : reaches ? "delivered" : "blocked";
  if (verdict !== armed.verdict) notify({ input: verdict });
  armed.verdict = verdict;
  if (reaches) armed.until = performance.now() + ARMED_FOR_MS;
  if (verdict !== "blocked" || armed.kind === "hover") return;
  if (!event.type.startsWith("touch")) event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * A field may be gone by the time aite reads it, as when a code submits its own form.
 * @param {Event} event
 */
function reportTyped(event) {
  if (!armed?.element || !/^(text|key)$/.test(armed.kind) || !event.isTrusted) return;
  forgetPage();
  armed.written = heldIn(armed.element);
  // Nothing submits itself on so long a text, and reporting it at each key would be slow.
  if (armed.written.length <= LONGEST_REPORTED) notify({ typed: armed.written });
}

function noticeRewriting() {
  if (armed?.element && isTextField(armed.element)) armed.rewritten = armed.written !== armed.element.value;
}

function listenToInput() {
  for (const type of [...POINTER_EVENTS, ...KEY_EVENTS, "pointermove"]) addEventListener(type, guardInput, true);
  for (const type of ["touchstart", "touchend"]) addEventListener(type, guardInput, { capture: true, passive: true });
  addEventListener("input", reportTyped, true);
  addEventListener("keyup", noticeRewriting, true);
}

/** Answers once the page's handlers, and the tasks that they queued, have run. Questions ahead wait for more than that. */
questions.disarm = async () => {
  const hasOpen = (/** @type {RegExp} */ kinds) => askWitness({ ask: "account" })?.works.some((/** @type {OpenWork} */ { kind }) => kinds.test(kind));
  armed = null;
  await new Promise((resolve) => setTimeout(resolve));
  if (hasOpen(/^task$/)) await new Promise((resolve) => setTimeout(resolve));
  endAction();
  forgetPage();
  return { closing: window.closed, ...(hasOpen(/^(task|request)$/) && { unsettled: true }) };
};

listenToInput();
