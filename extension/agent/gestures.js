// Input whose outcome only the page can tell: a tap's click, a drop zone's welcome, a caught paste.
/* global elementAt, isA, notify, questions */
"use strict";

/** Chrome holds a tap's click back this long on a page that a double tap would zoom. */
const TAP_DELAY_MS = 400;

/** @type {{start?: TouchEvent, end?: TouchEvent, clicked?: boolean, onClick?: () => void}} */
let touching = {};
/** @type {DragEvent | null} */
let lastDragOver = null;
let catchesPaste = false;

addEventListener("touchstart", (start) => (touching = { start }), { capture: true, passive: true });
addEventListener("touchend", (end) => (touching.end = end), { capture: true, passive: true });
addEventListener("dragover", (event) => (lastDragOver = event), true);
addEventListener(
  "click",
  () => {
    touching.clicked = true;
    touching.onClick?.();
  },
  true,
);

/** Answers once the tap has become a click, or will not. */
questions.tapped = async () => {
  const { start, end, clicked } = touching;
  if (clicked || start?.defaultPrevented || end?.defaultPrevented) return {};
  await new Promise((resolve) => {
    touching.onClick = () => resolve(null);
    setTimeout(resolve, TAP_DELAY_MS);
  });
  return {};
};

questions.takesDrop = () => {
  const [over] = lastDragOver ? [elementAt(lastDragOver.clientX, lastDragOver.clientY)] : [];
  const isNative = over && (isA(over, "input[type=file i]") || (over instanceof HTMLElement && over.isContentEditable));
  const takes = Boolean(lastDragOver?.defaultPrevented || isNative);
  lastDragOver = null;
  return { takes };
};

/** @param {Event} event */
function catchPaste(event) {
  if (!catchesPaste || !event.isTrusted) return;
  event.stopImmediatePropagation();
  if (!(event instanceof ClipboardEvent)) return;
  event.preventDefault();
  notify({ pasted: event.clipboardData?.getData("text/plain") ?? "" });
}

for (const type of ["keydown", "paste"]) addEventListener(type, catchPaste, true);

/** @param {{catching: boolean}} question */
questions.catchPaste = ({ catching }) => {
  catchesPaste = catching;
  return {};
};
