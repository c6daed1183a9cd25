// For `aite record`: a hover is written down when the person goes on to use a control that it showed.
/* global WIDGETS, activity, controlMeant, forgetPage, holds, isA, lineage, nameForRecorder, queryAll, recordAction */
/* global shownOnHover */
/* exported hovered, notePointerOver, recordHoversFor */
"use strict";

/** A menu may open at once, or after a pause. */
const REVEAL_SWEEPS_MS = [30, 450];

const hovered = {
  element: /** @type {Element | null} */ (null),
  /** The controls on show at the last look. @type {Set<Element>} */
  shown: new Set(),
  /** @type {WeakMap<Element, Element>} */
  revealers: new WeakMap(),
  /** Counts the person's inputs, so that a look can tell that it is out of date. */
  turn: 0,
  actedAt: 0,
};

function controlsOnShow() {
  forgetPage();
  return new Set(queryAll(WIDGETS).filter((control) => control.checkVisibility({ opacityProperty: true, visibilityProperty: true })));
}

/** @param {Element} control */
function isStyledOnHover(control) {
  return activity.roots().some((root) => lineage(control).some((at) => at.getRootNode() === root && isA(at, shownOnHover(root))));
}

/**
 * @param {Element} revealer
 * @param {(control: Element) => boolean} counts
 */
function noteRevealed(revealer, counts) {
  const shown = controlsOnShow();
  for (const control of shown) {
    if (!hovered.shown.has(control) && counts(control)) hovered.revealers.set(control, revealer);
  }
  hovered.shown = shown;
}

/**
 * Styles have followed the pointer by now, and the page's handlers have yet to.
 * @param {PointerEvent} event
 */
function notePointerOver(event) {
  const element = (hovered.element = /** @type {Element} */ (event.composedPath()[0]));
  const turn = ++hovered.turn;
  const isOwnDoing = (/** @type {Element} */ control) => performance.now() - hovered.actedAt > 1000 || isStyledOnHover(control);
  noteRevealed(element, isStyledOnHover);
  for (const pause of REVEAL_SWEEPS_MS) setTimeout(() => turn === hovered.turn && noteRevealed(element, isOwnDoing), pause);
}

/**
 * A menu may be inside another that a hover opened.
 * @param {Element} control
 */
function recordHoversFor(control) {
  const shown = lineage(control).find((at) => hovered.revealers.has(at));
  const revealer = shown && hovered.revealers.get(shown);
  if (!shown || !revealer) return;
  hovered.revealers.delete(shown);
  // The pointer may have come straight to a control that its row shows.
  const meant = holds(shown, revealer) ? shown.parentElement : controlMeant(revealer);
  if (!meant?.isConnected || isA(meant, "html, body")) return;
  recordHoversFor(meant);
  recordAction("hover", nameForRecorder(meant));
}
