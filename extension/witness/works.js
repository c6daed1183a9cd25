// Open work: all that the page has begun and that has yet to call it back.
/* global NativePromise, afterTurns, answers, apply, causeOf, enter, follow, isLooping, newId, pageNow, running */
/* global soon, stamp, tell, then, time */
/* exported begin, beginIn, beginnings, carry, end, gatherers, resume, worksBegun */
"use strict";

/**
 * Kinds are those of libaite/ledger/events.h.
 * @typedef {object} Work
 * @property {number} id
 * @property {string} kind
 * @property {string | (() => string)} words
 * @property {Thread} thread
 * @property {boolean} isRound of its thread's loop
 * @property {number} at by stamp()
 * @property {number} began on the page's clock
 * @property {number} ahead that clock's lead then
 * @property {number} [due] on the page's clock, if it is known when it ends
 * @property {() => object | null} [facts] more to report; null if there is nothing to wait for as things stand
 */

const MOST_REPORTED = 400;
const PASSING_KINDS = /^(timer|frame|task|paint)$/;

/** @type {Set<Work>} */
const works = new Set();
/** Counts the works that time must not jump past. */
let beginnings = 0;
let worksBegun = 0;
/** Each adds its own fields to an account. @type {(() => object)[]} */
const gatherers = [];
let isWatched = false;

/**
 * @param {Thread} thread
 * @param {string} kind
 * @param {Work["words"]} words
 * @returns {Work}
 */
function beginIn(thread, kind, words, isRound = false) {
  const work = { id: newId(), kind, words, thread, isRound, at: stamp(), began: pageNow(), ahead: time.ahead };
  if (isRound && thread.loop) thread.loop.open++;
  if (!PASSING_KINDS.test(kind)) beginnings++;
  worksBegun++;
  works.add(work);
  return work;
}

/**
 * Begins work in the running thread.
 * @param {string} kind
 * @param {Work["words"]} words
 * @param {string} [signature] the same for each round of a loop
 * @param {Thread} [from] another thread
 */
function begin(kind, words, signature = String(words), from = undefined) {
  const { thread, isRound } = follow(signature, kind === "request", from);
  return beginIn(thread, kind, words, isRound);
}

/** @param {Work | undefined} work */
function end(work) {
  if (!work || !works.delete(work)) return;
  if (work.isRound && work.thread.loop) work.thread.loop.open--;
  if (isWatched) tell({ ended: true });
  isWatched = false;
}

/**
 * Ends the work, and runs what comes of it in its thread. A timer takes the time that it was set for,
 * however busy the machine is, and the server's time is not the page's.
 * @param {Work} work
 * @param {Partial<Thread>} [news]
 */
function resume(work, news) {
  const isAtServer = work.kind === "request" || work.kind === "body";
  const took = isAtServer && !work.isRound ? 0 : (work.due ?? pageNow()) - work.began;
  end(work);
  return enter({ ...work.thread, reach: work.thread.reach + took, ...news });
}

/**
 * A promise like the given one, whose reactions run in the work's thread.
 * @param {() => Work} beginWork
 * @param {unknown} promise anything else is returned as it is
 */
function carry(beginWork, promise) {
  if (!(promise instanceof NativePromise)) return promise;
  const work = beginWork();
  const fulfil = (/** @type {unknown} */ value) => {
    resume(work);
    return value;
  };
  const reject = (/** @type {unknown} */ reason) => {
    resume(work);
    throw reason;
  };
  return apply(then, promise, [fulfil, reject]);
}

/** @param {Work} work */
function reportOf(work) {
  const { id, kind, words, thread, at, began, ahead, due } = work;
  const facts = work.facts ? work.facts() : {};
  const timing = due === undefined ? {} : { left: due - pageNow(), length: due - began };
  if (!facts) return [];
  return { id, kind, words: typeof words === "string" ? words : words(), at, skipped: time.ahead - ahead, cause: causeOf(thread), ...timing, ...facts };
}

/** Where there is too much to tell, each cause and kind gets its share, so that a busy page cannot hide an action's work. */
function worksToReport() {
  const nearestFirst = [...works].sort((a, b) => (a.due ?? 0) - (b.due ?? 0));
  if (nearestFirst.length <= MOST_REPORTED) return nearestFirst;
  /** @type {Map<string, number>} */
  const counts = new Map();
  const ranked = nearestFirst.map((work) => {
    const share = `${work.thread.at} ${work.kind} ${Boolean(work.thread.loop)}`;
    const rank = counts.get(share) ?? 0;
    counts.set(share, rank + 1);
    return { work, rank };
  });
  return ranked.sort((a, b) => a.rank - b.rank || b.work.thread.at - a.work.thread.at).slice(0, MOST_REPORTED).map(({ work }) => work);
}

answers.account = () => {
  const reports = worksToReport().flatMap(reportOf);
  if (running && !isLooping(running)) reports.push({ id: 0, kind: "task", words: "the page's script", at: stamp(), skipped: 0, cause: causeOf(running) });
  isWatched = true;
  // Some libraries give every array a toJSON of their own.
  return Object.assign({ works: Object.setPrototypeOf(reports, null), beginnings }, ...gatherers.map((gather) => gather()));
};

// A task may queue others that no wrapper sees, such as a message to its own window, or an event.
afterTurns.push((thread) => {
  const work = beginIn(thread, "task", "the page's script");
  soon(() => end(work));
});
