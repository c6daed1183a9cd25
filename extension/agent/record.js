// Tells `aite record` what a person does. It is idle unless the recorder has added its binding.
/* global CLICKABLE, CONTROLS, TICKS, attributeOf, collapse, controlOf, elementAt, elementOf, flatClosest */
/* global focusedElement, forgetPage, handleOf, holds, inDocumentOrder, isA, isDisabled, isTextField */
/* global isVisible, lineage, matchesHere, nameOf, queryAll, questions, roleOf, shadowOf, styleOf, takesText */
/* global activity, hovered, notePointerOver, noteWordsBefore, recordCheckOf, recordHoversFor, targetsFor */
/* global tickState, watchForOutcome */
/* exported controlMeant, nameForRecorder, recordAction, recorded, tellRecorder */
"use strict";

/** A pointer that moves further than this between press and release is dragging or selecting. */
const CLICK_SLACK = 12;
const CHECK_KEY = "F8";
const MEANT_CONTROLS = `${CLICKABLE}, ${CONTROLS}, ${TICKS}, [role=treeitem], [onclick]`;
const ARROWED = "[role=combobox], [role=listbox], [role=menu], [role=menubar], [role=tablist], [role=tree], [role=grid], [role=slider], [aria-haspopup], [aria-autocomplete]";
const NATIVE_CHOICES = "select, input:is([type=checkbox i], [type=radio i], [type=range i], [type=color i])";
const SECRET_FIELDS = "input:is([type=password i], [autocomplete$=password i], [autocomplete=one-time-code i], [autocomplete^=cc- i])";

/** @typedef {{element: Element, naming: string}} Named */

const recorded = {
  /** Tells this document's elements from those of every other. */
  document: Math.random().toString(36).slice(2),
  namings: 0,
  press: /** @type {Named & {x: number, y: number, tick: string | null, box: DOMRect, at: number} | null} */ (null),
  field: /** @type {Named | null} */ (null),
  /** A "show password" button makes a password field a plain one. @type {WeakSet<Element>} */
  secrets: new WeakSet(),
};

/** @param {object} notice */
function tellRecorder(notice) {
  /** @type {any} */ (globalThis).aiteRecord(JSON.stringify(notice));
}

/**
 * Offers targets for an element while the page is still as the person saw it.
 * @param {Element} element
 * @returns {Named}
 */
function nameForRecorder(element) {
  const naming = `${recorded.document}:${++recorded.namings}`;
  const { unique, counted } = targetsFor(element);
  const alike = inDocumentOrder(matchesHere(counted.target));
  tellRecorder({ naming, unique, counted, place: alike.findIndex((at) => at === elementOf(counted.handle)), alone: alike.length === 1 });
  return { element, naming };
}

/**
 * @param {string} verb
 * @param {Named} named
 * @param {object} [more]
 */
function recordAction(verb, { element, naming }, more = {}) {
  tellRecorder({ verb, naming, element: `${recorded.document}:${handleOf(element)}`, ...more });
}

/**
 * The control that a press on an icon, a label or some inner words was meant for.
 * @param {Element} hit
 */
function controlMeant(hit) {
  const control = flatClosest(controlOf(hit), MEANT_CONTROLS);
  if (control) return control;
  // The pointer cursor is inherited, so it begins at whatever the page made clickable.
  const chain = lineage(hit);
  const plain = chain.findIndex((at) => styleOf(at).cursor !== "pointer");
  return plain > 0 ? chain[plain - 1] : (flatClosest(hit, "svg") ?? hit);
}

/**
 * An event from inside a closed shadow root names only the host.
 * @param {Event} event
 */
function fieldOfEvent(event) {
  const first = /** @type {Element} */ (event.composedPath()[0]);
  return (shadowOf(first) && focusedElement()) || first;
}

/** @param {MouseEvent | KeyboardEvent} event */
function keysHeld({ ctrlKey, altKey, metaKey, shiftKey }) {
  return [ctrlKey && "Control", altKey && "Alt", metaKey && "Meta", shiftKey && "Shift"].filter(Boolean);
}

/** @param {PointerEvent} event */
function recordPointerDown(event) {
  const hit = elementAt(event.clientX, event.clientY);
  recorded.press = null;
  if (!hit || hit === document.documentElement || hit === document.body) return;
  const scrolls = hit.scrollHeight > hit.clientHeight || hit.scrollWidth > hit.clientWidth;
  const onScrollbar = event.offsetX >= hit.clientWidth || event.offsetY >= hit.clientHeight;
  const element = controlMeant(hit);
  if ((hit.clientWidth && scrolls && onScrollbar) || isDisabled(element)) return;
  const isTick = /^(checkbox|radio|switch)$/.test(roleOf(element));
  const unticks = isTick && roleOf(element) !== "radio" && tickState(element) === "checked";
  const tick = isTick ? (unticks ? "uncheck" : "check") : null;
  recordHoversFor(element);
  recorded.press = { ...nameForRecorder(element), x: event.screenX, y: event.screenY, tick, box: element.getBoundingClientRect(), at: performance.now() };
}

/**
 * Not `click`, which never comes when the press itself opens a menu over the control.
 * @param {PointerEvent} event
 */
function recordPointerUp(event) {
  const { press } = recorded;
  // A native choice is recorded by the change that it makes.
  if (!press || event.button !== 0 || isA(press.element, NATIVE_CHOICES)) return;
  const moved = Math.hypot(event.screenX - press.x, event.screenY - press.y) > CLICK_SLACK;
  const slipped = isA(press.element, CLICKABLE) && holds(press.element, elementAt(event.clientX, event.clientY)) && !hasMoved(press);
  if (!moved || slipped) recordAction(press.tick ?? "click", press, press.tick ? {} : { with: keysHeld(event).join("+") });
  else if (getSelection()?.isCollapsed && !takesText(press.element) && (hasMoved(press) || activity.mutatedAt > press.at)) {
    recordAction("drag", press, { by: `${Math.round(event.screenX - press.x)},${Math.round(event.screenY - press.y)}` });
  }
}

/** @param {{element: Element, box: DOMRect}} press */
function hasMoved({ element, box }) {
  const now = element.getBoundingClientRect();
  return Math.hypot(now.x - box.x, now.y - box.y) > CLICK_SLACK;
}

/** @param {DragEvent} event */
function recordDrop(event) {
  const { press } = recorded;
  const hit = elementAt(event.clientX, event.clientY);
  if (press && hit) recordAction("drag", press, { to: nameForRecorder(hit).naming });
}

function recordDoubleClick() {
  const { press } = recorded;
  if (press && !press.tick && !isA(press.element, NATIVE_CHOICES)) recordAction("doubleClick", press);
}

/**
 * A right click counts only where the page has a menu of its own.
 * @param {MouseEvent} event
 */
function recordContextMenu(event) {
  const { press } = recorded;
  if (press && event.button === 2) setTimeout(() => event.defaultPrevented && recordAction("rightClick", press));
}

/**
 * A field is named before its first change, and not again at every key.
 * @param {Element} element
 * @returns {Named}
 */
function namedField(element) {
  if (recorded.field?.element !== element) recorded.field = nameForRecorder(element);
  return recorded.field;
}

/**
 * @param {Element} field
 * @param {InputEvent} event
 */
function recordTyping(field, event) {
  const newline = /^insert(Paragraph|LineBreak)$/.test(event.inputType ?? "");
  const text = isTextField(field) ? field.value : /** @type {HTMLElement} */ (field).innerText.replace(/\n$/, "");
  // A password never leaves the page: only the field's name does.
  const secret = nameOf(field) || attributeOf(field, "name") || "";
  recordAction("type", namedField(field), recorded.secrets.has(field) ? { secret } : { values: [text], newline });
}

/** @param {InputEvent} event */
function recordInput(event) {
  const field = fieldOfEvent(event);
  const { press } = recorded;
  if (field instanceof HTMLSelectElement) {
    const named = press?.element === field ? press : namedField(field);
    recordAction("select", named, { values: [...field.selectedOptions].map((option) => collapse(option.label) || option.value) });
  } else if (field instanceof HTMLInputElement && field.files) {
    const named = press?.element.isConnected && !isVisible(field) ? press : nameForRecorder(field);
    recordAction("upload", named, { values: [...field.files].map((file) => file.name) });
  } else if (field instanceof HTMLInputElement && /^(checkbox|radio)$/.test(field.type)) {
    // By now the page's click handler may have moved or renamed it.
    recordAction(field.checked ? "check" : "uncheck", press?.element === field ? press : namedField(field));
  } else if (takesText(field)) {
    recordTyping(field, event);
  }
}

/**
 * Keys that edit text or make a native choice show in what they change.
 * @param {KeyboardEvent} event
 * @param {Element} focused
 */
function isCommandKey({ key, isComposing }, focused) {
  if (isComposing) return false;
  if (key === "Escape") return true;
  if (key === "Enter") return !isA(focused, "select");
  if (isA(focused, NATIVE_CHOICES)) return false;
  if (key === " ") return !takesText(focused) && isA(focused, MEANT_CONTROLS);
  return (takesText(focused) ? /^Arrow(Up|Down)$/ : /^Arrow/).test(key) && flatClosest(focused, ARROWED) !== null;
}

/** @param {KeyboardEvent} event */
function recordKey(event) {
  const focused = focusedElement() ?? document.documentElement;
  recorded.press = null;
  if (event.key === CHECK_KEY && hovered.element?.isConnected) {
    event.preventDefault();
    event.stopImmediatePropagation();
    recordCheckOf(controlMeant(hovered.element));
  }
  if (!isCommandKey(event, focused)) return;
  const values = [[...keysHeld(event), event.key === " " ? "Space" : event.key].join("+")];
  if (focused === document.body || focused === document.documentElement) tellRecorder({ verb: "press", values });
  else recordAction("press", takesText(focused) ? namedField(focused) : nameForRecorder(focused), { values });
}

/** @type {Record<string, (event: any) => void>} */
const RECORDERS = {
  pointerdown: recordPointerDown,
  pointerup: recordPointerUp,
  pointerover: notePointerOver,
  drop: recordDrop,
  dblclick: recordDoubleClick,
  contextmenu: recordContextMenu,
  keydown: recordKey,
  beforeinput: (event) => namedField(fieldOfEvent(event)),
  input: recordInput,
  focusin: () => (recorded.field = recorded.press),
};

/** @param {Event} event */
function recordEvent(event) {
  if (!("aiteRecord" in globalThis) || !event.isTrusted) return;
  forgetPage();
  for (const field of queryAll(SECRET_FIELDS)) recorded.secrets.add(field);
  if (event.type === "pointerdown" || event.type === "keydown") {
    Object.assign(hovered, { turn: hovered.turn + 1, actedAt: performance.now() });
    noteWordsBefore();
  }
  RECORDERS[event.type](event);
}

/** Asked again after document.open(), which removes every listener. */
questions.record = () => {
  for (const type of Object.keys(RECORDERS)) addEventListener(type, recordEvent, true);
  if ("aiteRecord" in globalThis) {
    new MutationObserver(watchForOutcome).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    watchForOutcome();
  }
  return {};
};

questions.record({});
