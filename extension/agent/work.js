// The account of this frame's open work: the witness's, and the animations and busy states that show.
/* global activity, askWitness, catchUpOnChanges, changeNow, frameOwners, hasArea, holds, inWords, isA, isShown */
/* global isVisible, keepVigils, latestOf, lineage, matchesInFrame, overlap, questions, shownBy, undoneSightings */
/* global queryAll, viewport, visibleFrames */
/* exported BUSY, hasNothingQueued, runningAnimations */
"use strict";

/** @typedef {{kind: string, words: string, at: number, cause: object, left?: number, length?: number}} OpenWork */

const BUSY = "[aria-busy=true], progress:indeterminate, [role=progressbar]:not([aria-valuenow])";
const COSMETIC = /^(offset|easing|composite|computedOffset|fill|stroke|filter|caret|outline|background|border|text)|color|shadow/i;
/** A change of the page begins its animations in the frame after it. */
const SETS_OFF_WITHIN_MS = 250;
const LARGEST_SPINNER = 160;
const SOON_MS = 100;
/** A wrong guess costs a little time, and changes no outcome. */
const LIKELY_AWAITED_MS = 1000;
/** A frame that is out of sight is never drawn. */
const LONGEST_UNDRAWN_MS = 2000;

/** @type {WeakMap<Animation, Change>} */
const animationCauses = new WeakMap();
/** The same by element, since a jump may end an animation sooner than its event says. @type {WeakMap<Element, Change>} */
const lastAnimated = new WeakMap();
/** Those that were last seen running, with their reports. @type {Map<Animation, OpenWork>} */
const underWay = new Map();
/** The browser tells the page of an animation's end only in its next frame. @type {Set<OpenWork>} */
const untoldEnds = new Set();
/** What began the soft navigation that is under way. @type {Change | undefined} */
let navigated;

function runningAnimations() {
  const all = activity.roots().flatMap((root) => root.getAnimations());
  return all.filter(({ playState, timeline, playbackRate }) => playState === "running" && timeline === document.timeline && playbackRate !== 0);
}

/**
 * @param {Element} target
 * @param {number} began on the performance clock
 * @returns {Change}
 */
function causeOfAnimating(target, began) {
  const changes = lineage(target).flatMap((at) => [activity.inserted.get(at), activity.marked.get(at)]);
  const change = latestOf(changes.filter((each) => each && each.time < began + SETS_OFF_WITHIN_MS));
  const at = Date.now() - Math.max(performance.now() - began, 0);
  const isOfLoad = !change.time && began < (activity.loadedAt || Infinity) + SETS_OFF_WITHIN_MS;
  return isOfLoad || change.time > began - SETS_OFF_WITHIN_MS ? change : { time: began, at, cause: { by: "unknown", at } };
}

/** @param {Element} element */
function isOnScreen(element) {
  return isVisible(element) && hasArea(overlap(element.getBoundingClientRect(), viewport()));
}

/**
 * @param {KeyframeEffect} effect
 * @param {Element} target
 */
function isSpinner(effect, target) {
  const turns = effect.getKeyframes().some(({ transform, rotate }) => rotate || /rotate/.test(String(transform)));
  const { width, height } = target.getBoundingClientRect();
  return turns && Math.max(width, height) <= LARGEST_SPINNER && isOnScreen(target);
}

/**
 * A change of colour brings nothing up and takes nothing away, unless the page waits for its end.
 * @param {Animation} animation
 * @param {boolean} isHeeded
 * @returns {(OpenWork & {element: Element})[]}
 */
function reportOfAnimation(animation, isHeeded) {
  const { effect, playbackRate, startTime } = animation;
  if (!(effect instanceof KeyframeEffect) || !effect.target) return [];
  const element = effect.target;
  const change = animationCauses.get(animation) ?? causeOfAnimating(element, Number(startTime ?? performance.now()));
  const { at, cause } = change;
  animationCauses.set(animation, change);
  lastAnimated.set(element, change);
  const { endTime, localTime } = effect.getComputedTiming();
  if (endTime === Infinity) return isSpinner(effect, element) ? [{ kind: "busy", words: `a spinner, ${nameInShort(element)}`, at, cause, element }] : [];
  const length = Number(endTime) / Math.abs(playbackRate);
  const left = (playbackRate > 0 ? Number(endTime) - Number(localTime) : Number(localTime)) / Math.abs(playbackRate);
  const isScripted = !(animation instanceof CSSAnimation || animation instanceof CSSTransition);
  const matters = isHeeded || isScripted || effect.getKeyframes().flatMap(Object.keys).some((name) => !COSMETIC.test(name));
  const words = `an animation of ${nameInShort(element)}`;
  if (matters) underWay.set(animation, { kind: "layout", words: `the end of ${words}`, at, cause });
  return [{ kind: matters ? "animation" : "tint", words, at, cause, left, length, element }];
}

function endsToTell() {
  for (const [animation, report] of underWay) {
    if (animation.playState === "running") continue;
    underWay.delete(animation);
    if (animation.playState !== "finished") continue;
    const end = { ...report, at: Date.now() };
    untoldEnds.add(end);
    requestAnimationFrame(() => untoldEnds.delete(end));
    setTimeout(() => untoldEnds.delete(end), LONGEST_UNDRAWN_MS);
  }
  return untoldEnds;
}

/** Its words may hold a secret in pieces, and take long to gather. @param {Element} element */
function nameInShort(element) {
  const [firstClass] = element.classList;
  return element.localName + (element.id ? `#${element.id}` : firstClass ? `.${firstClass}` : "");
}

/**
 * A progress bar in which nothing moves is at rest.
 * @param {Element} element
 * @param {Element[]} moving
 */
function looksBusy(element, moving) {
  if (isA(element, "[aria-busy=true]")) return isShown(element);
  return isOnScreen(element) && (isA(element, "progress") || moving.some((target) => holds(element, target)));
}

/** @param {Animation[]} animations */
function busyStates(animations) {
  const moving = animations.flatMap(({ effect }) => (effect instanceof KeyframeEffect && effect.target ? [effect.target] : []));
  const busy = queryAll("[aria-busy], progress, [role=progressbar]").filter((element) => isA(element, BUSY));
  return busy.filter((element) => looksBusy(element, moving)).map((element) => {
    const { at, cause } = shownBy(element);
    return { kind: "busy", words: isA(element, "[aria-busy]") ? `${nameInShort(element)}, which is busy` : inWords(element), at, cause, element };
  });
}

/** @returns {OpenWork[]} */
function comingViews() {
  const refresh = queryAll("meta[http-equiv=refresh i]").at(0)?.getAttribute("content") ?? "";
  const length = /[;,]\s*\S/.test(refresh) ? 1000 * parseFloat(refresh) : NaN;
  const left = activity.loadedAt + length - performance.now();
  const { at, cause } = latestOf([]);
  return [
    ...(navigated && Reflect.get(window, "navigation")?.transition ? [{ kind: "view", words: "the new view", at: navigated.at, cause: navigated.cause }] : []),
    ...(left > -SETS_OFF_WITHIN_MS ? [{ kind: "playing", words: "the page's refresh", at, cause, left, length }] : []),
  ];
}

/** @param {OpenWork} work */
function isLikelyAwaited({ kind, left = 0, cause }) {
  return !/^(paint|tint|channel|stream)$/.test(kind) && left < LIKELY_AWAITED_MS && !Reflect.get(cause, "loop");
}

/**
 * Sightings and vigils that are not named here are over.
 * @param {{jumped: number, sightings: number[], fates: "no" | "if calm" | "yes", vigils: VigilOrder[], background: Target[]}} question
 */
questions.work = ({ jumped, sightings, fates, vigils, background }) => {
  catchUpOnChanges();
  askWitness({ ask: "keepUp", jumped });
  const { works = [], heedsAnimations, ...witnessed } = askWitness({ ask: "account" }) ?? {};
  const animations = runningAnimations();
  const shown = [...animations.flatMap((animation) => reportOfAnimation(animation, heedsAnimations)), ...busyStates(animations)];
  const unwanted = shown.length ? background.flatMap(matchesInFrame) : [];
  const awaited = shown.filter(({ element }) => !unwanted.some((named) => holds(named, element)));
  const all = [...works, ...awaited.map((report) => ({ ...report, element: undefined })), ...endsToTell(), ...comingViews()];
  // Fates are costly, and of use only once aite has stopped waiting.
  const withFates = fates === "yes" || (fates === "if calm" && !(sightings.length && all.some(isLikelyAwaited)));
  return {
    ...witnessed,
    works: all,
    undone: withFates ? undoneSightings(sightings) : undefined,
    counts: keepVigils(vigils),
    blank: location.href === "about:blank" && !document.body?.firstChild,
  };
};

/** @param {{frame: string}} question */
questions.showsFrame = ({ frame }) => ({ shows: visibleFrames().some((owner) => owner === frameOwners.get(frame)?.deref()) });

/** Whether the page has nothing to run in the next frames, so that they would show the same. */
function hasNothingQueued() {
  /** @type {OpenWork[] | undefined} */
  const works = askWitness({ ask: "account" })?.works;
  const isQueued = works?.some(({ kind, left = 0 }) => kind !== "paint" && kind !== "channel" && left < SOON_MS) ?? true;
  return !isQueued && window === top && !window.length && !runningAnimations().length && !Reflect.get(document, "activeViewTransition");
}

/** What the page does at an animation's end follows from what began it. @param {Event} event */
function resumeAfterAnimation(event) {
  const { target, elapsedTime } = /** @type {AnimationEvent} */ (event);
  if (!event.isTrusted || !(target instanceof Element)) return;
  const { cause } = lastAnimated.get(target) ?? causeOfAnimating(target, performance.now() - 1000 * elapsedTime);
  lastAnimated.delete(target);
  askWitness({ ask: "resume", cause: { ...cause, reach: (cause.reach ?? 0) + 1000 * elapsedTime, timed: true } });
}

for (const type of ["transitionend", "animationend"]) addEventListener(type, resumeAfterAnimation, true);
Reflect.get(window, "navigation")?.addEventListener("navigate", () => (navigated = changeNow()));
