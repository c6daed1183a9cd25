// Whether an element is still. A frame is waited for only when something may be moving it.
/* global activity, forgetPage, hasNothingQueued, lineage, questions */
/* exported becomesStill, catchesUp, comesToRest, mayBeMoving, nextFrame, wasJustStirred */
"use strict";

const RECENT_MS = 120;
const STILL_FOR_MS = 30;
const LONGEST_CATCH_UP_MS = 200;
/** Longer animations are judged by whether the element really moves. */
const LONGEST_AWAITED_MS = 2000;
const MOVES_ITSELF = /^(transform|translate|rotate|scale|offset)/;
const MOVES_OTHERS = /^(left|right|top|bottom|inset|margin|padding|(min|max)?(width|height|\w+size)|flex|grid|gap|--)/i;

let framesSinceLoad = 0;

/** Hidden and off-screen frames draw nothing, so a timer stands behind the frame. */
function nextFrame() {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, 100);
    requestAnimationFrame(() => {
      clearTimeout(timer);
      // After the page's own callbacks for this frame.
      setTimeout(resolve);
    });
  }).then(forgetPage);
}

/**
 * @param {Element} element
 * @returns {{carries: boolean, endless: boolean, endsSoon: boolean}[]}
 */
function animationsAround(element) {
  const chain = lineage(element);
  const roots = new Set(chain.map((at) => /** @type {Document | ShadowRoot} */ (at.getRootNode())));
  return [...roots].flatMap((root) => root.getAnimations()).flatMap((animation) => {
    const effect = animation.effect;
    if (animation.playState !== "running" || !(effect instanceof KeyframeEffect) || !effect.target) return [];
    const carries = !effect.pseudoElement && chain.includes(effect.target);
    const properties = effect.getKeyframes().flatMap(Object.keys).filter((name) => name !== "offset");
    if (!properties.some((name) => MOVES_OTHERS.test(name) || (carries && MOVES_ITSELF.test(name)))) return [];
    const left = Number(effect.getComputedTiming().endTime) - Number(animation.currentTime);
    return { carries, endless: left === Infinity, endsSoon: left <= LONGEST_AWAITED_MS };
  });
}

/** @param {Element} element */
function wasJustStirred(element) {
  const since = performance.now() - RECENT_MS;
  return lineage(element).some((at) => (activity.stirred.get(at)?.time ?? -Infinity) > since);
}

/**
 * The browser may go on with a scroll, but only a script goes on changing styles.
 * @param {Element} element
 */
function isBeingMoved(element) {
  const since = performance.now() - RECENT_MS;
  return activity.scrolledAt > since || (activity.shiftedAt > since && !hasNothingQueued()) || animationsAround(element).length > 0;
}

/** @param {Element} element */
function mayBeMoving(element) {
  return framesSinceLoad < 1 || (wasJustStirred(element) && !hasNothingQueued()) || isBeingMoved(element);
}

/**
 * Where the element is. One that pulses for ever counts as still while its centre is.
 * @param {Element} element
 * @returns {string | null} null while an animation that will soon end carries it
 */
function placeOf(element) {
  const animations = animationsAround(element).filter(({ carries }) => carries);
  if (animations.some(({ endsSoon }) => endsSoon)) return null;
  const { x, y, width, height } = element.getBoundingClientRect();
  const pulses = animations.some(({ endless }) => endless);
  return pulses ? [x + width / 2, y + height / 2].map((at) => at.toFixed(1)).join() : [x, y, width, height].join();
}

/**
 * @param {Element} element
 * @param {number} deadline on the performance clock
 * @returns {Promise<boolean>} false if it left the page or was still moving at the deadline
 */
async function becomesStill(element, deadline) {
  let place = placeOf(element);
  let placedAt = performance.now();
  let frames = 0;
  while (frames < 2 || performance.now() - placedAt < STILL_FOR_MS) {
    await nextFrame();
    if (!element.isConnected) return false;
    const next = placeOf(element);
    frames++;
    if (next !== null && next === place) continue;
    if (performance.now() > deadline) return false;
    [place, placedAt, frames] = [next, performance.now(), 0];
  }
  framesSinceLoad++;
  return true;
}

/**
 * The same, but what has only just appeared needs one frame to show whether anything will move it.
 * @param {Element} element
 * @param {number} deadline
 */
async function comesToRest(element, deadline) {
  const place = placeOf(element);
  if (!isBeingMoved(element)) {
    await nextFrame();
    if (element.isConnected && placeOf(element) === place && !isBeingMoved(element)) return true;
  }
  return becomesStill(element, deadline);
}

/**
 * Lets the page finish answering the last input: until frames go by in which it changes nothing.
 * @param {number} frames how many
 */
async function catchesUp(frames) {
  const deadline = performance.now() + LONGEST_CATCH_UP_MS;
  for (let quiet = 0; quiet < frames && performance.now() < deadline; ) {
    const began = performance.now();
    await nextFrame();
    quiet = activity.mutatedAt < began ? quiet + 1 : 0;
  }
}

/** @param {{frames: number}} question */
questions.catchUp = ({ frames }) => catchesUp(frames).then(() => ({}));
/** The same, or with no `frames` just one frame, for a page that has work queued. @param {{frames?: number}} question */
questions.catchUpIfBehind = async ({ frames }) => {
  await new Promise((resolve) => setTimeout(resolve));
  if (!hasNothingQueued() || activity.scrolledAt > performance.now() - RECENT_MS) await (frames ? catchesUp(frames) : nextFrame());
  return {};
};
questions.frame = () => nextFrame().then(() => ({}));

addEventListener("load", () => nextFrame().then(() => framesSinceLoad++));
