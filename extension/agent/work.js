// What is left of the work that an action caused: the witness's account, animations and busy states.
/* global activity, builtIn, catchesUp, hasArea, hosting, isA, isShown, isVisible, notify, overlap, questions */
/* global shownAt, viewport, wakeWatcher */
/* exported BUSY, hasNothingQueued, isRequesting, onPageClock, workLeft */
"use strict";

/** @typedef {{kind: string, ms: number, at: number, rootAt: number, loopedAt: number}} Witnessed */
/**
 * @typedef {object} Patience
 * @property {number} acted when the last action began, by the wall clock; 0 if there was none
 * @property {number} waived work older than this has been waited for long enough
 * @property {number} horizon a timer or an animation of this many ms is background work
 * @property {boolean} [all] earlier actions' work counts too, and so do the last one's loops
 */
/** @typedef {Patience & {since: number, from: number, loading: boolean}} Reckoning */

/** What a page does as it loads is seldom meant to hold a person up. */
const LOAD_HORIZON_MS = 250;
const LOAD_LASTS_MS = 1000;
/** How long a loop is followed, in case it is a job's progress and has an end. */
const LOOP_FOLLOWED_MS = 2500;
/** How long the next action, and a check of absence, wait for what may never come. */
const HOPES_MS = { reply: [300, 1500], push: [0, 500], chore: [2000, 3000] };
/** Seconds. A page that goes on by itself this soon is only a stop on the way. */
const LONGEST_STOPOVER = 3;
/** A page that changed this lately may be at work in a way that the witness cannot see. */
const QUIET_MS = 100;
const BUSY = "[aria-busy=true], progress:indeterminate, [role=progressbar]:not([aria-valuenow])";
const COSMETIC = /^(offset|easing|composite|computedOffset|fill|stroke|filter|caret|outline|background|border|text)|color|shadow/i;

/** @type {Witnessed[]} */
let witnessed = [];

/** @param {Event} event */
function hearWitness(event) {
  const { works, ended, notice } = JSON.parse(/** @type {CustomEvent} */ (event).detail);
  if (works) witnessed = works;
  if (ended) wakeWatcher();
  if (notice) notify({ witness: notice });
}

/** @param {number} wallTime */
function onPageClock(wallTime) {
  return performance.now() - (Date.now() - wallTime) - 2;
}

/**
 * @param {Witnessed} work
 * @param {Reckoning} reckoning
 */
function isAwaited({ kind, ms, at, rootAt, loopedAt }, { since, from, loading, horizon, all }) {
  const now = performance.now();
  if (at < from) return false;
  if (loopedAt) return Boolean(all) && rootAt >= since && now < loopedAt + (loading ? LOAD_LASTS_MS : LOOP_FOLLOWED_MS);
  // aite follows unanswered requests itself.
  if ((kind === "request" && now >= at + hosting.requestsAreToldAfterMs) || (!all && rootAt < since)) return false;
  if (loading && !all) return /^(timer|body)$/.test(kind) && ms < LOAD_HORIZON_MS && now < activity.loadedAt + LOAD_LASTS_MS;
  const hope = HOPES_MS[/** @type {keyof HOPES_MS} */ (kind)];
  return hope ? now < at + hope[Number(Boolean(all))] : ms < horizon;
}

/** @param {Reckoning} reckoning */
function witnessedWork(reckoning) {
  witnessed = [];
  performance.dispatchEvent(new Event("aite:asked"));
  const left = witnessed.filter((work) => isAwaited(work, reckoning));
  const body = left.find(({ kind, loopedAt }) => kind === "body" && !loopedAt);
  if (body) return { for: "the rest of an answer", owed: body.rootAt >= reckoning.since };
  return left.length ? { for: left[0].kind === "timer" ? "a timer" : "a reply" } : null;
}

/**
 * A ripple, a floating label and a change of colour bring nothing up and take nothing away.
 * @param {KeyframeEffect} effect
 * @param {Element} target
 */
function carriesContent(effect, target) {
  if (effect.pseudoElement?.startsWith("::view-transition")) return true;
  if (effect.pseudoElement || isA(target, "label, legend") || !builtIn(target, "textContent")?.trim()) return false;
  return effect.getKeyframes().flatMap(Object.keys).some((name) => !COSMETIC.test(name));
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
  return turns && Math.max(width, height) <= 160 && isOnScreen(target);
}

/** @param {Reckoning} reckoning */
function animatedWork({ since, from, loading, horizon, all }) {
  if (loading && !all) return null;
  for (const { effect, playState, startTime } of activity.roots().flatMap((root) => root.getAnimations())) {
    if (playState !== "running" || !(effect instanceof KeyframeEffect) || !effect.target) continue;
    // An animation's clock is that of its frame, which began a little earlier.
    const began = startTime === null ? Infinity : Number(startTime) + 20;
    const { endTime, localTime } = effect.getComputedTiming();
    if (began < from || (began < since && !(all && endTime !== Infinity))) continue;
    if (endTime === Infinity && !loading && isSpinner(effect, effect.target)) return { for: "a spinner" };
    const length = Number(endTime) - (all ? Number(localTime) : 0);
    if (length < horizon && carriesContent(effect, effect.target)) return { for: "an animation" };
  }
  return null;
}

/** @param {Reckoning} reckoning */
function busyState({ since, from, loading, horizon, all }) {
  if (loading && (!all || performance.now() > activity.loadedAt + horizon)) return null;
  const began = Math.max(since, from);
  if (Reflect.get(window, "navigation")?.transition && since >= from) return { for: "the new view" };
  const busy = activity.roots().flatMap((root) => [...root.querySelectorAll(BUSY)]);
  const isRaised = (/** @type {Element} */ at) => began < 0 || shownAt(at) >= began;
  const raised = busy.find((at) => isRaised(at) && (isOnScreen(at) || (isA(at, "[aria-busy]") && isShown(at))));
  return raised ? { for: "a busy state" } : null;
}

function stopover() {
  const refresh = document.querySelector("meta[http-equiv=refresh i]")?.getAttribute("content") ?? "";
  const leaves = parseFloat(refresh) <= LONGEST_STOPOVER && /[;,]\s*\S/.test(refresh);
  return leaves && performance.now() < 2000 * LONGEST_STOPOVER ? { for: "the page's refresh" } : null;
}

/**
 * Work is `owed` if an absence cannot be believed without it, however long it takes.
 * @param {Patience} patience
 * @returns {{for?: string, owed?: boolean}}
 */
function workLeft(patience) {
  const since = onPageClock(patience.acted);
  const reckoning = { ...patience, since, from: onPageClock(patience.waived), loading: since < 0 };
  return witnessedWork(reckoning) ?? animatedWork(reckoning) ?? busyState(reckoning) ?? (patience.all ? stopover() : null) ?? {};
}

questions.work = workLeft;

/**
 * Whether the witness, when last asked, knew of a request of the action's.
 * @param {Patience} patience
 */
function isRequesting({ acted }) {
  return witnessed.some(({ kind, rootAt }) => kind === "request" && rootAt >= onPageClock(acted));
}

/**
 * The witness's works that may come due within `ms`, however far in the background.
 * @param {number} ms
 * @returns {Witnessed[] | null} null if there is no witness
 */
function worksDue(ms) {
  witnessed = [];
  const isHeard = !performance.dispatchEvent(new Event("aite:asked for all", { cancelable: true }));
  const by = performance.now() + ms;
  return isHeard ? witnessed.filter((work) => work.kind !== "timer" || work.at + work.ms < by) : null;
}

function isAnimated() {
  return activity.roots().some((root) => root.getAnimations().some(({ playState }) => playState === "running"));
}

/** Whether the page has nothing to run in the next frames, so that they would show the same. */
function hasNothingQueued() {
  const isFramed = window !== top || window.length > 0;
  return !isFramed && worksDue(QUIET_MS)?.length === 0 && !isAnimated() && !Reflect.get(document, "activeViewTransition");
}

/**
 * Whether anything at all could change the page within `ms`.
 * @param {{ms: number}} question
 */
questions.mayChange = ({ ms }) => {
  const now = performance.now();
  const isDue = worksDue(ms)?.some(({ kind }) => kind !== "observer") ?? true;
  const isQuiet = now > Math.max(activity.mutatedAt, activity.loadedAt) + QUIET_MS;
  const may = isDue || !isQuiet || isAnimated();
  return may || document.querySelector("meta[http-equiv=refresh i]") ? { for: "the page" } : {};
};

/** Lets frames pass until the page stops changing. */
questions.rest = async () => {
  await catchesUp(1);
  return { blank: location.href === "about:blank" && !document.body?.firstChild };
};

performance.addEventListener("aite:told", hearWitness);
