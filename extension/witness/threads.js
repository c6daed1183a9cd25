// Threads: what began the code that is running, and the way that it came. The witness only reports
// them. Which action a thread belongs to, and whether it is waited for, is decided in libaite/ledger.
/* global answers, isPage, ours, pageNow, soon, stamp, tell */
/* exported Loop, afterTurns, causeOf, current, enter, enterFrom, follow, goOnFromLast, isLooping, leave */
/* exported newId, noteInput, running, stray, threadFrom */
"use strict";

/**
 * @typedef {object} Thread
 * @property {"input" | "load" | "message" | "unknown"} by what began it
 * @property {number} at when
 * @property {string} [route] the way that its message came
 * @property {number} reach how much of the page's time it has taken, waiting for the server aside
 * @property {Step} [trail] the steps that led here, each kind once
 * @property {Loop} [loop] the loop that it came out of
 * @property {number} [write] the latest write whose answer it follows from
 * @property {boolean} [asked] it follows from some answer
 * @property {boolean} [timed] a timer has run since that write, or since it began
 * @property {number} [heirOf] when the request began whose place it took
 */
/** @typedef {{signature: string, asks: boolean, at: number, reach: number, depth: number, before?: Step}} Step */

const LONGEST_TRAIL = 40;
const MOST_SERIES = 500;
/** Events of no known cause that follow each other this closely, this often, are a feed. */
const SERIES = { gapMs: 1000, members: 3 };

/** Ids differ between documents and workers, and fit a double. */
let lastId = Math.floor(Math.random() * 2 ** 22 + 1) * 2 ** 30;
const newId = () => ++lastId;

/** Work that has come round again: a ticker, polling, a retry. It lives while a round is open. */
class Loop {
  id = newId();
  open = 0;
  /** Its rounds ask the server. */
  polls = false;

  /** @param {number} depth the steps of the trail up to here are its own */
  constructor(depth) {
    this.depth = depth;
  }
}

/** @param {Thread} thread */
const isLooping = (thread) => Boolean(thread.loop?.open);

/** @type {Thread | null} */
let running = null;
/** The latest thread to run outside a loop, which is the best guess at what caused a stray. @type {{thread: Thread, at: number, told?: boolean} | null} */
let latest = null;
/** The threads of the present task. @type {Thread[]} */
let ran = [];
/** Each hears of a thread that has just run, outside any loop. @type {((thread: Thread) => void)[]} */
const afterTurns = [];
/** @type {Map<string, {first: number, began: number, last: number, members: number}>} */
const series = new Map();

function endTurn() {
  const thread = ran.findLast((each) => !isLooping(each));
  last = { thread: thread ?? ran[0], at: pageNow() };
  running = null;
  ran = [];
  if (!thread) return;
  latest = { thread, at: stamp() };
  for (const hear of afterTurns) hear(thread);
}

/**
 * The thread lasts through the promise jobs that follow, which no wrapper can see.
 * @param {Thread} thread
 */
function enter(thread) {
  if (!ran.length) soon(endTurn, true);
  if (ran.at(-1) !== thread) ran.push(thread);
  running = thread;
  return thread;
}

/** What runs next in this task has nothing to do with what ran before. */
function leave() {
  running = null;
}

/**
 * @param {Thread["by"]} by
 * @param {string} [route]
 */
function enterFrom(by, route) {
  return enter({ by, at: stamp(), route, reach: 0 });
}

/** Strays that an input comes between may each be an action's. */
function noteInput() {
  isLoading = false;
  for (const [source, { members }] of series) if (members < SERIES.members) series.delete(source);
}

/**
 * What aite is told of a thread.
 * @param {Thread} thread
 * @param {boolean} [looping]
 */
function causeOf(thread, looping = isLooping(thread)) {
  const { by, at, route, reach, write, asked, timed, heirOf } = thread;
  const loop = looping ? thread.loop : undefined;
  return { by, at, route, reach, write, asked, timed, heirOf, loop: loop?.id, polls: loop?.polls || undefined };
}

/**
 * @param {any} cause as causeOf() gave it
 * @returns {Thread}
 */
function threadFrom(cause) {
  return { ...cause, loop: cause.loop && Object.assign(new Loop(0), { open: 1, polls: cause.polls }) };
}

/**
 * Enters a thread for an event whose cause is not known.
 * @param {string} source the same for each event of a feed
 */
function stray(source) {
  const now = pageNow();
  const known = series.get(source);
  const feed = known && now - known.last < SERIES.gapMs ? known : { first: stamp(), began: now, last: now, members: 0 };
  if (series.size > MOST_SERIES) series.clear();
  series.set(source, Object.assign(feed, { last: now, members: feed.members + 1 }));
  if (feed.members >= SERIES.members) return enter(threadFrom({ by: "unknown", at: feed.first, reach: now - feed.began, loop: true }));
  if (latest && !latest.told) tell({ ran: { at: latest.at, cause: causeOf(latest.thread) } });
  if (latest) latest.told = true;
  const thread = enterFrom("unknown");
  tell({ arrived: { at: thread.at } });
  return thread;
}

/** For an event that the page's last task queued, such as a message to its own window. */
function goOnFromLast() {
  const { thread, at } = last;
  enter({ ...thread, reach: thread.reach + pageNow() - at });
}

/** @param {string} [signature] of what is about to begin */
function current(signature = "") {
  if (running) return running;
  if (isLoading) return enter(LOAD);
  return stray(`${Reflect.get(globalThis, "event")?.type} ${signature}`);
}

/**
 * @param {Thread} thread
 * @param {Step} earlier the step that has come round again
 * @returns {Thread}
 */
function goRound(thread, earlier) {
  const loop = thread.loop && earlier.depth <= thread.loop.depth ? thread.loop : new Loop(thread.trail?.depth ?? 0);
  for (let step = thread.trail; step && step !== earlier.before; step = step.before) loop.polls ||= step.asks;
  // The time that a loop spends at the server counts, or a long poll would never end.
  const reach = earlier.asks ? Math.max(thread.reach, earlier.reach + pageNow() - earlier.at) : thread.reach;
  return { ...thread, loop, reach };
}

/**
 * The running thread, one step on.
 * @param {string} signature the same for each round of a loop
 * @param {boolean} [asks] the step is a request
 * @param {Thread} [thread] another than the running one
 * @returns {{thread: Thread, isRound: boolean}}
 */
function follow(signature, asks = false, thread = current(signature)) {
  const depth = (thread.trail?.depth ?? 0) + 1;
  if (asks && thread.loop) thread.loop.polls = true;
  for (let step = thread.trail; step; step = step.before) {
    if (step.signature === signature || (depth > LONGEST_TRAIL && !step.before)) return { thread: goRound(thread, step), isRound: true };
  }
  const trail = { signature, asks, at: pageNow(), reach: thread.reach, depth, before: thread.trail };
  return { thread: { ...thread, trail }, isRound: false };
}

/** @type {Thread} */
const LOAD = { by: "load", at: stamp(), reach: 0 };
/** The thread of the task before this one. */
let last = { thread: LOAD, at: pageNow() };

/** Until the page has loaded, or is first touched, what has no other cause is the load's. */
let isLoading = isPage && document.readyState !== "complete";
addEventListener("pageshow", ours(() => soon(() => (isLoading = false))), true);

answers.load = () => ({ at: LOAD.at, cause: causeOf(LOAD) });
/** @param {{cause: object}} question the agent has seen something end that this cause began */
answers.resume = ({ cause }) => void enter(threadFrom(cause));
