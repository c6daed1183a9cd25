// What `type` asks while it fills a field, and afterwards.
/* global ariaOf, armed, catchesUp, codeEditorOf, codeIn, elementOf, faceOf, fieldOf, focusedElement */
/* global forgetPage, holds, isA, isTextField, lineage, nextFrame, notify, questions, roleOf, segmentedText, segmentsOf */
/* global takesText, textOrValue, valueOf */
/* exported accountOf, announceChange, codeStartingAt, heldIn, sortOfField */
"use strict";

/** @typedef {"plain" | "rich" | "code" | "segments" | "slider" | "whole"} FieldSort */

/** What each field held when it was last readied for keys. @type {WeakMap<Element, string>} */
const heldBefore = new WeakMap();
/** The whole text of a code editor, which stands while it draws the same lines. @type {WeakMap<Element, {drawn: string, text: string}>} */
const lastCopied = new WeakMap();

/**
 * @param {Element} field
 * @returns {FieldSort | undefined} none if it takes no text
 */
function sortOfField(field) {
  // The keys of these depend on the locale, or do not exist.
  if (field instanceof HTMLInputElement && /^(date|time|datetime-local|month|week|range|color)$/.test(field.type)) return "whole";
  if (roleOf(field) === "slider") return "slider";
  if (codeEditorOf(field)) return "code";
  if (isTextField(field)) return "plain";
  if (segmentsOf(field).length) return "segments";
  return takesText(field) ? "rich" : undefined;
}

/**
 * The code whose first box this is, when the text is too long for the box.
 * @param {Element} box
 * @param {string} text
 */
function codeStartingAt(box, text) {
  if (!(box instanceof HTMLInputElement) || [...text].length < 4) return null;
  const holder = lineage(box).slice(1, 4).find((at) => segmentsOf(at)[0] === box);
  return holder && segmentsOf(holder).length === [...text].length && !(box.maxLength >= text.length && box.offsetWidth > 60) ? holder : null;
}

/**
 * What goes into each segment. A person tabs between parts that are written apart. A code is typed
 * straight through, and the page `advances` the focus.
 * @param {Element[]} segments
 * @param {string} text
 * @returns {{pieces: string[], advances?: boolean}}
 */
function piecesFor(segments, text) {
  const groups = text.match(/\p{N}+|\p{L}+/gu) ?? [];
  const characters = [...groups.join("")];
  if (!text) return { pieces: segments.map(() => "") };
  if (groups.length === segments.length && /[^\p{L}\p{N}]/u.test(text)) return { pieces: groups };
  return { pieces: segments.every(isTextField) && characters.length <= segments.length ? characters : [groups.join("")], advances: true };
}

/**
 * The text that stays on each side of what is typed.
 * @param {Element} field
 * @param {Selecting} select
 */
function textAround(field, select) {
  if (select === "all" || !takesText(field)) return {};
  const text = textOrValue(field);
  // An editor's text is read without the space or the empty line at its end.
  if (!isTextField(field)) return { before: text, endsInSpace: /\s$/.test(/** @type {HTMLElement} */ (field).innerText) };
  if (select === "end" || field.selectionStart === null) return { before: text };
  return { before: text.slice(0, field.selectionStart), after: text.slice(field.selectionEnd ?? 0) };
}

/** @param {Element} field */
function heldIn(field) {
  const editor = codeEditorOf(field);
  if (!editor) return isTextField(field) ? field.value : segmentsOf(field).length ? segmentedText(segmentsOf(field)) : valueOf(field);
  const [drawn, copied] = [codeIn(editor), lastCopied.get(editor)];
  return copied?.drawn === drawn ? copied.text : drawn;
}

/**
 * An account of a field that has been readied for this text.
 * @param {Element} field
 * @param {Selecting} select
 * @param {string} text
 */
function accountOf(field, select, text) {
  const sort = sortOfField(field);
  heldBefore.set(field, heldIn(field));
  return {
    sort,
    multiline: takesText(field) && !isA(field, "input, [aria-multiline=false]"),
    password: isA(field, "input[type=password i]"),
    ...(sort === "segments" && piecesFor(segmentsOf(field), text)),
    ...(sort === "code" ? {} : textAround(field, select)),
  };
}

/** @param {{handle: number}} question */
questions.held = ({ handle }) => {
  const element = elementOf(handle);
  if (!element) return { gone: true };
  const field = fieldOf(element);
  const sort = sortOfField(field);
  return {
    text: heldIn(field),
    was: heldBefore.get(field),
    sort,
    password: isA(field, "input[type=password i]"),
    proxy: sort !== "code" && !isA(field, "input") && (!faceOf(field) || Boolean(/** @type {any} */ (field).editContext)),
  };
};

/** Whether the page changed what the last key had put in the field. */
questions.rewritten = () => ({ rewritten: Boolean(armed?.rewritten) });

/**
 * The clipboard is one for every test and for the person at the machine, so the event is made here.
 * @param {"copy" | "paste"} type
 * @param {DataTransfer} clipboardData
 * @returns {boolean} whether the page took it over
 */
function offerClipboard(type, clipboardData) {
  const event = new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true });
  return focusedElement()?.dispatchEvent(event) === false;
}

/** @param {{handle: number, text: string}} question */
questions.paste = ({ handle, text }) => {
  const field = elementOf(handle);
  if (!field || !holds(field, focusedElement())) return { gone: true };
  const data = new DataTransfer();
  data.setData("text/plain", text);
  return { taken: offerClipboard("paste", data) };
};

/** @param {{handle: number}} question */
questions.selectedCode = ({ handle }) => {
  const field = elementOf(handle);
  const editor = field && codeEditorOf(field);
  if (!editor) return { gone: true };
  const [data, drawn] = [new DataTransfer(), codeIn(editor)];
  // With nothing selected, an editor copies its line and a line break.
  if (drawn) offerClipboard("copy", data);
  const text = data.getData("text/plain").replaceAll("\r\n", "\n") || drawn;
  lastCopied.set(editor, { drawn, text });
  return { text };
};

/**
 * With `awaitMs`, the page is to move the focus there, and has that long.
 * @param {{handle: number, place: number, awaitMs: number}} question
 */
questions.enterSegment = async ({ handle, place, awaitMs }) => {
  const field = elementOf(handle);
  if (!field) return { gone: true };
  const deadline = performance.now() + awaitMs;
  if (place) await catchesUp(1);
  while (field.isConnected && segmentsOf(field)[place] !== focusedElement() && performance.now() < deadline) await nextFrame();
  forgetPage();
  if (!field.isConnected) return { gone: true };
  const segment = segmentsOf(field)[place];
  if (!(segment instanceof HTMLElement) || (awaitMs && segment !== focusedElement())) return { entered: false };
  if (segment !== focusedElement()) {
    segment.focus();
    await catchesUp(1);
  }
  if (isTextField(segment)) segment.select();
  return { entered: segment === focusedElement() };
};

/** @param {{handle: number}} question */
questions.range = async ({ handle }) => {
  await catchesUp(1);
  const slider = elementOf(handle);
  if (!slider) return { gone: true };
  const [now, min, max] = ["now", "min", "max"].map((part) => parseFloat(ariaOf(slider, `aria-value${part}`) ?? ""));
  return { now, min, max };
};

/** @param {Element} field */
function announceChange(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/** @param {{handle: number, value: string}} question */
questions.setValue = ({ handle, value }) => {
  const field = elementOf(handle);
  if (!(field instanceof HTMLInputElement)) return { gone: true };
  field.value = value;
  notify({ input: "delivered", typed: field.value });
  announceChange(field);
  return {};
};
