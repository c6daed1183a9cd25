// What lies under something else: behind a modal dialog, or buried under an opaque layer.
/* global OVERLAYS, faceOf, flatClosest, hasArea, holds, isA, isAriaHidden, isInert, isVisible, lineage */
/* global overlap, paddingBox, queryAll, renderedText, styleOf, viewport */
/* exported isBehindModal, isBuried */
"use strict";

/** @param {Element} element */
function isBehindModal(element) {
  if (isInert(element)) return true;
  const modals = queryAll("[aria-modal=true], [role=dialog], [role=alertdialog]").filter((at) => isVisible(at) && !isAriaHidden(at));
  if (modals.some((modal) => holds(modal, element))) return false;
  return modals.some((modal) => isAriaHidden(element) || isA(modal, "[aria-modal=true]"));
}

/**
 * @param {Edges} outer
 * @param {Edges} inner
 */
function spans(outer, inner) {
  return outer.left <= inner.left + 1 && outer.top <= inner.top + 1 && outer.right >= inner.right - 1 && outer.bottom >= inner.bottom - 1;
}

/** @param {Element} layer */
function isOpaque(layer) {
  const isSolid = (/** @type {Element} */ at) => styleOf(at).opacity === "1" && styleOf(at).mixBlendMode === "normal";
  const { backgroundColor, clipPath, maskImage } = styleOf(layer);
  return !/^rgba|\//.test(backgroundColor) && clipPath === "none" && maskImage === "none" && lineage(layer).every(isSolid);
}

/**
 * Whether no scrolling takes the element from under the layer: that fills the window, or the whole
 * of a panel that holds them both.
 * @param {Element} layer
 * @param {Element} element
 */
function isLidOver(layer, element) {
  if (!(layer instanceof HTMLElement) || !isOpaque(layer) || flatClosest(layer, OVERLAYS)) return false;
  const box = layer.getBoundingClientRect();
  if (spans(box, viewport()) && lineage(layer).some((at) => styleOf(at).position === "fixed")) return true;
  const panel = layer.offsetParent;
  if (styleOf(layer).position !== "absolute" || !panel || !holds(panel, element)) return false;
  return spans(box, paddingBox(panel)) && spans(box, element.getBoundingClientRect());
}

/**
 * What the browser's hit test finds above an element. One that it cannot find, being off the screen
 * or inert, is taken to lie as deep as its ancestors do.
 * @param {Element} element
 * @returns {Element[]}
 */
function layersAbove(element) {
  const onScreen = overlap(element.getBoundingClientRect(), viewport());
  const { left, top, right, bottom } = hasArea(onScreen) ? onScreen : viewport();
  const stack = document.elementsFromPoint((left + right) / 2, (top + bottom) / 2);
  const depth = stack.findIndex((at) => holds(at, element) || holds(element, at));
  if (depth <= 0 || holds(element, stack[depth]) || isInert(element)) return stack.slice(0, Math.max(depth, 0));
  // A layer that has only the page's ground under it may as well be its wallpaper.
  const isGround = (/** @type {Element} */ at) => isA(at, "html, body") || holds(at, stack[0]);
  const isRaised = Number(styleOf(stack[depth - 1]).zIndex) > 0 || renderedText(stack[depth - 1]) !== "";
  return !hasArea(onScreen) && (isRaised || !stack.slice(depth).every(isGround)) ? stack.slice(0, depth) : [];
}

/** @param {Element} element */
function isBuried(element) {
  const face = faceOf(element) ?? element;
  return layersAbove(face).some((layer) => isLidOver(layer, face));
}
