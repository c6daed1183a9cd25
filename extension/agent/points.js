// The points of an element at which to try the pointer, the best first.
/* global NOWHERE, faceOf, flatChildren, flatParent, hasArea, holds, imageOf, isVisible, overlap, paintedBox */
/* global scrollersOf, styleOf, viewport */
/* exported boxHolderOf, bringIntoView, isBeyond, pointAt, pointsOn, scrollToPoint */
"use strict";

/** @typedef {{x: number, y: number}} Point */
/** What `at:` names: "10,20" in pixels from the top left corner, or "50%,90%". @typedef {string} Spot */

/** Where to try in a box, as shares of its width and height. */
const SPOTS = [[0.5, 0.5], [0.2, 0.5], [0.8, 0.5], [0.5, 0.2], [0.5, 0.8], [0.1, 0.15], [0.9, 0.85]];
const STEPS_ALONG_OUTLINE = 97;

/**
 * @param {Edges[]} boxes
 * @returns {Point[]}
 */
function pointsIn(boxes) {
  const shown = boxes.map((box) => overlap(box, viewport())).filter(hasArea).slice(0, 8);
  return SPOTS.flatMap(([across, down]) =>
    shown.map(({ left, top, right, bottom }) => ({ x: left + (right - left) * across, y: top + (bottom - top) * down })),
  );
}

/**
 * A ring's slice, or a wire, is drawn in only a little of its box. Runs of points on the stroke are
 * tried from their middle.
 * @param {SVGGeometryElement} shape
 * @returns {Point[]}
 */
function pointsAlong(shape) {
  const length = shape.getTotalLength();
  const outline = Array.from({ length: STEPS_ALONG_OUTLINE }, (_, step) => shape.getPointAtLength((length * (step + 0.5)) / STEPS_ALONG_OUTLINE));
  const drawn = outline.filter((point) => shape.isPointInStroke(point));
  const points = drawn.length ? drawn : outline;
  const toScreen = shape.getScreenCTM() ?? undefined;
  return [...points.slice(points.length >> 1), ...points.slice(0, points.length >> 1)].map((point) => {
    const { x, y } = point.matrixTransform(toScreen);
    return { x, y };
  });
}

/**
 * @param {HTMLAreaElement} area
 * @returns {Edges}
 */
function boxOfArea(area) {
  const image = imageOf(area)?.getBoundingClientRect() ?? NOWHERE;
  const numbers = area.coords.split(/[\s,;]+/).filter(Boolean).map(Number);
  if (numbers.length < 3) return image;
  const [x, y, radius] = numbers;
  const corners = /^circ/i.test(area.shape) ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const [xs, ys] = [0, 1].map((axis) => corners.filter((_, place) => place % 2 === axis));
  return {
    left: image.left + Math.min(...xs),
    top: image.top + Math.min(...ys),
    right: image.left + Math.max(...xs),
    bottom: image.top + Math.max(...ys),
  };
}

/**
 * @param {Element} element
 * @returns {Point[]}
 */
function pointsOn(element) {
  if (element instanceof HTMLAreaElement) return pointsIn([boxOfArea(element)]);
  if (element instanceof SVGGeometryElement) return [...pointsIn([paintedBox(element)]), ...pointsAlong(element)];
  const range = document.createRange();
  range.selectNodeContents(element);
  const own = [...element.getClientRects()].filter(hasArea);
  const shapes = element instanceof SVGElement ? [...element.querySelectorAll("path, line, circle, polyline")].slice(0, 2) : [];
  return [...pointsIn(own.length ? own : [...range.getClientRects()]), ...shapes.flatMap(pointsOn)];
}

/**
 * @param {Element} element
 * @param {Spot} spot
 * @returns {Point}
 */
function pointAt(element, spot) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const [across, down] = spot.split(",");
  const length = (/** @type {string} */ text, /** @type {number} */ size) =>
    text.endsWith("%") ? Math.min((parseFloat(text) * size) / 100, size - 0.5) : parseFloat(text);
  return { x: left + length(across, width), y: top + length(down, height) };
}

/**
 * @param {Element} element
 * @param {Spot} spot
 */
function isBeyond(element, spot) {
  const [{ x, y }, { right, bottom }] = [pointAt(element, spot), element.getBoundingClientRect()];
  return x > right || y > bottom;
}

/**
 * What to scroll to for an element that has no box of its own.
 * @param {Element} element
 * @returns {Element}
 */
function boxHolderOf(element) {
  if (element instanceof HTMLAreaElement) return imageOf(element) ?? element;
  const face = faceOf(element) ?? element;
  if (styleOf(face).display !== "contents") return face;
  const child = flatChildren(face).find((at) => at instanceof Element && isVisible(at));
  return child instanceof Element ? boxHolderOf(child) : (flatParent(face) ?? face);
}

/**
 * Words that have no box of their own may lie anywhere in their parent's.
 * @param {Element} element
 * @param {ScrollIntoViewOptions} options
 */
function bringIntoView(element, options) {
  const [holder, face] = [boxHolderOf(element), faceOf(element) ?? element];
  holder.scrollIntoView({ ...options, behavior: "instant" });
  if (holder === face || !holds(holder, face)) return;
  const range = document.createRange();
  range.selectNodeContents(face);
  scrollToPoint(face, () => range.getBoundingClientRect());
}

/**
 * Brings a point to the middle of each scroller around an element.
 * @param {Element} element
 * @param {() => Point} locate
 */
function scrollToPoint(element, locate) {
  for (const scroller of scrollersOf(element)) {
    const { left, top, right, bottom } = scroller === document.scrollingElement ? viewport() : scroller.getBoundingClientRect();
    const { x, y } = locate();
    scroller.scrollBy({ left: x - (left + right) / 2, top: y - (top + bottom) / 2, behavior: "instant" });
  }
}
