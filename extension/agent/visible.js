// Whether a person could see an element: it has a box that is not hidden, clipped or transparent.
/* global FIELDS, TOP_LAYER, attributeOf, builtIn, codeEditorOf, flatChildren, flatParent, hasArea, holds, isA */
/* global isTextField, labelsOf, lineage, overlap, queryAll, remembering, renderedText, roleOf, roomFor, roomInside */
/* global shellOf, styleOf */
/* exported faceOf, imageOf, isShown, isSpeck, isVisible, paintedBox, paintsBox, standInOf, styledFaceOf */
/* exported textBox */
"use strict";

/**
 * @param {Element} element
 * @param {Edges} box
 */
function isClippedAway(element, box) {
  return !hasArea(overlap(box, roomFor(element)));
}

/**
 * @param {Text} node
 * @returns {DOMRect}
 */
function textBox(node) {
  const range = document.createRange();
  range.selectNode(node);
  return range.getBoundingClientRect();
}

/**
 * For an element with no area of its own, whose content may spill out of it or be placed outside it.
 * @param {Element} element
 * @returns {boolean}
 */
function showsContent(element) {
  return flatChildren(element).some((child) => {
    if (child instanceof Element) return isVisible(child);
    if (!(child instanceof Text) || !child.data.trim()) return false;
    const box = textBox(child);
    const holder = lineage(element).find((at) => styleOf(at).display !== "contents");
    return Boolean(holder && isShown(holder)) && hasArea(overlap(box, roomInside(element)));
  });
}

/**
 * The top layer is drawn at full strength, whatever its parent's opacity.
 * @param {Element} element
 */
function isShown(element) {
  if (element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return true;
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  const decisive = lineage(element).find((at) => styleOf(at).opacity === "0" || isA(at, TOP_LAYER));
  return decisive !== undefined && styleOf(decisive).opacity !== "0";
}

/**
 * A shape's box leaves its stroke out, so an upright line would have none.
 * @param {Element} element
 * @returns {Edges}
 */
function paintedBox(element) {
  const box = element.getBoundingClientRect();
  if (!(element instanceof SVGGeometryElement) || styleOf(element).stroke === "none") return box;
  const reach = box.width || box.height ? parseFloat(styleOf(element).strokeWidth) / 2 : 0;
  return { left: box.left - reach, top: box.top - reach, right: box.right + reach, bottom: box.bottom + reach };
}

/**
 * @param {Element} area
 * @returns {Element | undefined}
 */
function imageOf(area) {
  const map = area.closest("map");
  const names = [map?.name, map?.id].map((name) => `#${name}`);
  return queryAll("img[usemap]").find((image) => names.includes(attributeOf(image, "usemap") ?? "") && isVisible(image));
}

/** @type {(element: Element) => boolean} */
const isVisible = remembering((element) => {
  if (element instanceof HTMLAreaElement) return imageOf(element) !== undefined;
  if (!isShown(element)) return styleOf(element).display === "contents" && showsContent(element);
  const box = paintedBox(element);
  if (!hasArea(box)) return showsContent(element);
  const overflows = styleOf(element).overflow === "visible";
  // One pixel is how text is kept for screen readers alone, and how code editors keep their input.
  if (isSpeck(box) && (!overflows || isShrunk(element)) && !isTextField(element)) return false;
  return !isClippedAway(element, box);
});

/**
 * Whether a speck is a whole box that has been scaled down.
 * @param {Element} speck
 */
function isShrunk(speck) {
  return speck instanceof HTMLElement && speck.offsetWidth > 2;
}

/** @param {Edges} box */
function isSpeck({ left, top, right, bottom }) {
  return right - left <= 1 && bottom - top <= 1;
}

/**
 * @param {Element} element
 * @param {string} [pseudo]
 */
function paintsBox(element, pseudo) {
  const style = pseudo ? getComputedStyle(element, pseudo) : styleOf(element);
  if (pseudo && style.content === "none") return false;
  const isFilled = style.backgroundImage !== "none" || !/^rgba\(.*, 0\)$/.test(style.backgroundColor);
  return isFilled || style.boxShadow !== "none" || parseFloat(style.borderBottomWidth) > 0;
}

/**
 * The wrapper that draws a face for a native control, which itself is transparent or clipped.
 * @param {Element} control
 * @returns {Element | null}
 */
function styledFaceOf(control) {
  const wrapper = flatParent(control);
  if (!wrapper || !control.checkVisibility({ visibilityProperty: true }) || !isVisible(wrapper)) return null;
  // Libraries keep such a twin beside their own control, for forms to submit.
  if (attributeOf(control, "aria-hidden") === "true" || wrapper.querySelector(`[role=${roleOf(control) || "none"}]:not(input)`)) return null;
  const [own, around] = [control.getBoundingClientRect(), wrapper.getBoundingClientRect()];
  const liesOver = (/** @type {Element} */ other) => !isSpeck(own) && hasArea(overlap(own, other.getBoundingClientRect()));
  const faces = [...builtIn(wrapper, "children")].filter((other) => other !== control && isVisible(other));
  const isSnug = around.height <= Math.max(own.height + 16, 48) && around.width <= Math.max(own.width + 16, 80);
  const isDrawn = faces.length > 0 || [undefined, "::before", "::after"].some((pseudo) => paintsBox(wrapper, pseudo));
  const isFilled = own.width >= around.width * 0.8 && own.height >= around.height * 0.8;
  // One unseen field may take the keys for all the boxes of a code.
  if (isA(control, "[autocomplete=one-time-code i]") && faces.length > 1 && !isA(wrapper, "body, form")) return wrapper;
  return faces.some(liesOver) || (isSnug && isDrawn && !isA(wrapper, "td, th")) || (isFilled && renderedText(wrapper)) ? wrapper : null;
}

/**
 * The track or box that is drawn beside a tick box which has no size, however long their row is.
 * @param {Element} tick
 * @returns {Element | null}
 */
function trackOf(tick) {
  const wrapper = flatParent(tick);
  if (!wrapper || !tick.checkVisibility({ visibilityProperty: true }) || attributeOf(tick, "aria-hidden") === "true") return null;
  if (isA(wrapper, "body, form, fieldset, td, th") || wrapper.querySelectorAll(`${FIELDS}, button`).length > 1) return null;
  const isDrawn = (/** @type {Element} */ at) => [undefined, "::before", "::after"].some((pseudo) => paintsBox(at, pseudo));
  return [...builtIn(wrapper, "children")].find((other) => other !== tick && !isA(other, "a[href]") && isVisible(other) && isDrawn(other)) ?? null;
}

/**
 * A person presses the drawn box if it invites that, and not a label that stands elsewhere.
 * @param {Element} tick
 */
function faceOfTick(tick) {
  const [label, drawn] = [labelsOf(tick).find(isVisible), styledFaceOf(tick) ?? trackOf(tick)];
  if (!label || !drawn) return label ?? drawn;
  const isApart = !holds(label, tick) && !holds(flatParent(tick) ?? tick, label);
  return isApart && [drawn, ...builtIn(drawn, "children")].some((at) => styleOf(at).cursor === "pointer" && isVisible(at)) ? drawn : label;
}

/**
 * The widget that a library has put beside a <select> that it hid, unless that has a label of its own.
 * @param {Element} select
 * @returns {Element | null}
 */
function standInOf(select) {
  if (!isA(select, "select") || isVisible(select)) return null;
  const isLabelled = (/** @type {Element} */ field) => labelsOf(field).length > 0 && isVisible(field);
  const standsIn = (/** @type {Element | null} */ at) =>
    at && isA(at, ":is(div, span):is([class*=select i], [class*=chosen i])") && isVisible(at) && !at.querySelector("select") && ![...at.querySelectorAll("input")].some(isLabelled);
  return [select.nextElementSibling, select.previousElementSibling].find(standsIn) ?? null;
}

/**
 * What a person sees and clicks for this element: itself, or what stands for a hidden control.
 * @param {Element} element
 * @returns {Element | null}
 */
function faceOf(element) {
  if (isVisible(element)) return element;
  if (isA(element, ":is(textarea, [role=textbox]):not([aria-hidden=true])") && element.checkVisibility()) {
    const editor = codeEditorOf(element);
    return editor && isVisible(editor) ? editor : null;
  }
  if (!isA(element, "input, select")) return null;
  if (isA(element, "[type=checkbox i], [type=radio i]")) return faceOfTick(element);
  return shellOf(element) ?? styledFaceOf(element) ?? standInOf(element);
}
