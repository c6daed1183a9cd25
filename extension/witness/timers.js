// Timers, frames and queued tasks carry the thread that set them.
/* global BACKGROUND, LOOP_MS, apply, begin, carry, end, enter, follow, now, resume, wrap, wrapClass */
"use strict";

/** A longer timer is background work: it ends a toast or a session, and answers no action. */
const LONG_TIMER_MS = 3000;
/** A quicker interval drives an animation; a slower one is a loop from its first round. */
const ANIMATING_MS = 100;

/** Under this, a callback that clock.js has wrapped keeps the page's own. */
const CLOCKED = Symbol.for("aite:callback");
const sourceOf = Function.prototype.toString;
/** Timeouts and intervals share their ids. @type {Map<unknown, Work>} */
const timers = new Map();

/**
 * @param {Function} callback
 * @param {number} ms
 */
function signatureOf(callback, ms) {
  return ms + apply(sourceOf, Reflect.get(callback, CLOCKED) ?? callback, []).slice(0, 160);
}

/**
 * @param {Function} callback
 * @param {number} ms
 */
function beginTimer(callback, ms) {
  return begin("timer", ms >= LONG_TIMER_MS ? BACKGROUND : follow(signatureOf(callback, ms)), ms);
}

/**
 * @param {string} set
 * @param {string} cancel
 * @param {Map<unknown, Work>} byId
 */
function followOneShots(set, cancel, byId) {
  wrap(globalThis, set, (native, self, [callback, ...rest]) => {
    if (typeof callback !== "function") return apply(native, self, [callback, ...rest]);
    const work = beginTimer(callback, (set === "setTimeout" && Number(rest[0])) || 0);
    /** @this {unknown} @param {unknown[]} args */
    function fire(...args) {
      byId.delete(id);
      resume(work);
      return apply(callback, this, args);
    }
    const id = apply(native, self, [fire, ...rest]);
    byId.set(id, work);
    return id;
  });
  followCancelling(cancel, byId);
}

/**
 * @param {string} cancel
 * @param {Map<unknown, Work>} byId
 */
function followCancelling(cancel, byId) {
  wrap(globalThis, cancel, (native, self, args) => {
    end(byId.get(Number(args[0])));
    byId.delete(Number(args[0]));
    return apply(native, self, args);
  });
}

/**
 * @param {Function} callback
 * @param {number} ms
 */
function beginInterval(callback, ms) {
  const work = beginTimer(callback, ms);
  if (ms > ANIMATING_MS && !work.thread.loopedAt) work.thread = { ...work.thread, loopedAt: work.at };
  return work;
}

wrap(globalThis, "setInterval", (native, self, [callback, ...rest]) => {
  if (typeof callback !== "function") return apply(native, self, [callback, ...rest]);
  const work = beginInterval(callback, Number(rest[0]) || 0);
  /** @this {unknown} @param {unknown[]} args */
  function tick(...args) {
    if (!work.thread.loopedAt && now() - work.at >= LOOP_MS) work.thread = { ...work.thread, loopedAt: now() };
    enter(work.thread);
    return apply(callback, this, args);
  }
  const id = apply(native, self, [tick, ...rest]);
  timers.set(id, work);
  return id;
});

followCancelling("clearInterval", timers);
followOneShots("setTimeout", "clearTimeout", timers);
followOneShots("requestAnimationFrame", "cancelAnimationFrame", new Map());
followOneShots("requestIdleCallback", "cancelIdleCallback", new Map());

wrap(Reflect.get(globalThis, "Scheduler")?.prototype, "postTask", (native, self, args) => {
  const [callback, options] = args;
  if (typeof callback !== "function") return apply(native, self, args);
  const work = beginTimer(callback, Number(options?.delay) || 0);
  const run = () => {
    enter(work.thread);
    return callback();
  };
  return carry(work, apply(native, self, [run, options]));
});

/** From the first of these on, any frame may run the page's code. @type {Work | undefined} */
let observing;
for (const name of ["ResizeObserver", "IntersectionObserver"]) {
  wrapClass(name, () => (observing ??= begin("observer", BACKGROUND)));
}
