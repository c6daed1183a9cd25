// The one table of timers. It gives each timer its cause, and lets `clock` and skipping bring it forward.
/* global Loop, NativePromise, apply, begin, beginIn, carry, current, end, enter, listen, pageNow, pageTimeOf */
/* global answers, prototypeOf, resume, then, wrap */
/* exported askFrame, firstDue, rescheduleAll, startTimer, timers */
"use strict";

/**
 * @typedef {object} Timer
 * @property {Work} work
 * @property {number} due on the page's clock
 * @property {(news?: Partial<Thread>) => void} fire
 * @property {() => void} reschedule after the page's clock has moved
 */

const FRAME_MS = 1000 / 60;
/** Browsers let no repeating timer run faster. */
const SHORTEST_PERIOD_MS = 4;
/** Where a shorter timer was set is not worth a stack trace. */
const LOCATED_FROM_MS = 100;

const startTimer = setTimeout.bind(globalThis);
const stopTimer = clearTimeout.bind(globalThis);
const sourceOf = Function.prototype.toString;
const NativeError = Error;

/** @type {Set<Timer>} */
const timers = new Set();
/** How to cancel each timeout and interval, which share their ids. @type {Map<number, () => void>} */
const timeouts = new Map();
/** @type {Map<number, () => void>} */
const frameRequests = new Map();

/** @param {Function} callback */
const signatureOf = (callback) => apply(sourceOf, callback, []).slice(0, 160);

/**
 * "a timer of 400 ms (app.js:12)", made only if it is asked for.
 * @param {number} ms
 */
function timerInWords(ms) {
  const trace = ms >= LOCATED_FROM_MS ? new NativeError() : null;
  /** @type {string | undefined} */
  let words;
  const locate = () => /https?:\/\/[^\s?#)]*\/([^\s/?#)]*)\S*?(:\d+):\d+/.exec(String(trace?.stack))?.slice(1).join("");
  return () => (words ??= [`a timer of ${ms} ms`, locate()].filter(Boolean).join(" at "));
}

/**
 * @param {Work} work
 * @param {number} ms
 * @param {(news?: Partial<Thread>) => void} fire
 */
function addTimer(work, ms, fire) {
  const cancel = () => {
    timers.delete(timer);
    stopTimer(native);
  };
  const ring = () => timer.fire();
  /** @type {Timer} */
  const timer = {
    work,
    due: (work.due = work.began + ms),
    fire(news) {
      cancel();
      fire(news);
    },
    reschedule() {
      stopTimer(native);
      native = startTimer(ring, Math.ceil(timer.due - pageNow()));
    },
  };
  let native = startTimer(ring, Math.min(ms, Math.ceil(timer.due - pageNow())));
  timers.add(timer);
  return { id: native, cancel };
}

/**
 * @param {() => void} run
 * @param {number} ms
 * @param {string} signature
 * @returns {number} its id
 */
function addTimeout(run, ms, signature) {
  const work = begin("timer", timerInWords(ms), signature);
  const { id, cancel } = addTimer(work, ms, (news) => {
    timeouts.delete(id);
    resume(work, { timed: work.thread.timed || ms > 0, ...news });
    run();
  });
  timeouts.set(id, () => {
    cancel();
    end(work);
  });
  return id;
}

/**
 * @param {() => void} run
 * @param {number} ms
 * @returns {number} its id
 */
function addInterval(run, ms) {
  const words = timerInWords(ms);
  /** @param {Thread} thread @param {number} lateBy */
  function addRound(thread, lateBy) {
    const work = beginIn(thread, "timer", words, true);
    work.began -= lateBy;
    const round = addTimer(work, Math.max(ms, SHORTEST_PERIOD_MS), (news) => {
      const next = resume(work, { timed: true });
      addRound(next, Math.min(Math.max(pageNow() - Number(work.due), 0), ms / 2));
      if (news) enter({ ...next, ...news });
      run();
    });
    id ??= round.id;
    timeouts.set(id, () => {
      round.cancel();
      end(work);
    });
    return id;
  }
  /** @type {number} */
  let id;
  return addRound({ ...current("interval"), loop: new Loop(0) }, 0);
}

/**
 * @param {Map<number, () => void>} byId
 * @param {number} id
 */
function cancelIn(byId, id) {
  byId.get(id)?.();
  return byId.delete(id);
}

for (const name of ["setTimeout", "setInterval"]) {
  wrap(globalThis, name, (native, self, args) => {
    const [callback, delay, ...rest] = args;
    if (typeof callback !== "function") return apply(native, self, args);
    const run = () => apply(callback, globalThis, rest);
    const ms = Math.max(delay | 0, 0);
    return name === "setInterval" ? addInterval(run, ms) : addTimeout(run, ms, signatureOf(callback));
  });
}

for (const name of ["clearTimeout", "clearInterval"]) {
  wrap(globalThis, name, (native, self, args) => void (cancelIn(timeouts, args[0] | 0) || apply(native, self, args)));
}

const askFrame = globalThis.requestAnimationFrame?.bind(globalThis);
const stopFrame = globalThis.cancelAnimationFrame?.bind(globalThis);
/** A frame's time never goes back, though a real frame follows one that a jump made. */
let lastFrameAt = 0;

wrap(globalThis, "requestAnimationFrame", (native, self, args) => {
  const [callback] = args;
  if (typeof callback !== "function") return apply(native, self, args);
  const work = begin("frame", "the next frame", signatureOf(callback));
  const drop = () => {
    timers.delete(timer);
    frameRequests.delete(id);
    stopFrame(id);
  };
  /** @param {number} at @param {Partial<Thread>} [news] */
  const draw = (at, news) => {
    drop();
    resume(work, news);
    callback((lastFrameAt = Math.max(at, lastFrameAt)));
  };
  const id = apply(native, self, [(/** @type {number} */ at) => draw(pageTimeOf(at))]);
  /** @type {Timer} */
  const timer = { work, due: work.began + FRAME_MS, fire: (news) => draw(pageNow(), news), reschedule() {} };
  timers.add(timer);
  frameRequests.set(id, () => {
    drop();
    end(work);
  });
  return id;
});
wrap(globalThis, "cancelAnimationFrame", (native, self, args) => void (cancelIn(frameRequests, args[0] | 0) || apply(native, self, args)));

wrap(AbortSignal, "timeout", (native, self, args) => {
  const ms = Number(args[0]);
  if (!(ms >= 0 && ms < 2 ** 31)) return apply(native, self, args);
  const controller = new AbortController();
  addTimeout(() => controller.abort(new DOMException("signal timed out", "TimeoutError")), ms, "AbortSignal.timeout");
  return controller.signal;
});

wrap(prototypeOf("Scheduler"), "postTask", (native, self, args) => {
  const [callback, options] = args;
  if (typeof callback !== "function") return apply(native, self, args);
  const post = () => {
    const work = begin("task", "the page's script", `task ${signatureOf(callback)}`);
    const run = () => {
      resume(work);
      return callback();
    };
    const posted = apply(native, self, [run, { priority: options?.priority, signal: options?.signal }]);
    return carry(() => work, posted);
  };
  if (!(options?.delay > 0) || options.signal?.aborted) return post();
  return new NativePromise((resolve, reject) => {
    const go = () => apply(then, post(), [resolve, reject]);
    const id = addTimeout(go, options.delay, signatureOf(callback));
    if (options.signal) apply(listen, options.signal, ["abort", () => cancelIn(timeouts, id) && go()]);
  });
});

/**
 * Of those due at one time, the one that was set first.
 * @param {number} by
 * @param {boolean} withFrames
 */
function firstDue(by, withFrames) {
  let first = null;
  for (const timer of timers) {
    if (timer.due <= by && (withFrames || timer.work.kind !== "frame") && (!first || timer.due < first.due)) first = timer;
  }
  return first;
}

/** @param {{since: number, within: number}} question how long until the last short timeout that was set since then */
answers.lastDue = ({ since, within }) => {
  const fresh = [...timers].filter(({ work, due }) => work.kind === "timer" && !work.isRound && work.at >= since && due - work.began <= within);
  return { left: Math.max(0, ...fresh.map(({ due }) => Math.max(due - pageNow(), 1))) };
};

function rescheduleAll() {
  for (const timer of [...timers].sort((a, b) => a.due - b.due)) timer.reschedule();
}
