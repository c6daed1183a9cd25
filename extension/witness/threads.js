// The witness runs in the page's own world, before its scripts, and follows each piece of work back
// to what began it. aite joins these files in one function, so the page sees none of their names.
/* exported BACKGROUND, LOOP_MS, MOST_SIGNATURES, Notice, apply, begin, carry, dispatch, end, enter, follow */
/* exported listen, now, pending, resume, stringify, tell, wrap, wrapClass */
"use strict";

/**
 * A line of work. Its root is an input, or any event that the witness did not see coming.
 * @typedef {object} Thread
 * @property {number} rootAt
 * @property {number} loopedAt when it was found to repeat itself; 0 until then
 * @property {Step | null} trail the steps that led here, each kind once
 * @property {boolean} [stray] its root is no input
 */
/** @typedef {{signature: string, at: number, before: Step | null, depth: number}} Step */
/** @typedef {{kind: string, ms: number, at: number, thread: Thread}} Work */

/** Work that comes round again after this long is a loop: polling, a ticker, a game. */
const LOOP_MS = 600;
const LONGEST_TRAIL = 40;
const MOST_SIGNATURES = 500;
/** @type {Thread} */
const BACKGROUND = { rootAt: -1, loopedAt: -1, trail: null };

const now = performance.now.bind(performance);
const stringify = JSON.stringify;
const { apply, construct } = Reflect;
const { setPrototypeOf } = Object;
const { addEventListener: listen, dispatchEvent: dispatch } = EventTarget.prototype;
const then = Promise.prototype.then;
const Notice = CustomEvent;
const taskEnd = new MessageChannel();
const markTaskEnd = taskEnd.port2.postMessage.bind(taskEnd.port2, 0);

/** @type {Set<Work>} */
const pending = new Set();
/** What no action waits for, but may still change the page. @type {Set<Work>} */
const distant = new Set();
/** @type {Map<string, {first: number, last: number}>} */
const strays = new Map();
/** @type {Thread | null} */
let running = null;
let isWatched = false;

/** @param {object} message for the agent */
function tell(message) {
  apply(dispatch, performance, [new Notice("aite:told", { detail: stringify(message) })]);
}

/**
 * The thread lasts through the promise jobs that follow, which no wrapper can see.
 * @param {Thread} thread
 */
function enter(thread) {
  if (!running) markTaskEnd();
  running = thread;
}

/**
 * Whether the same work keeps arising from events of no known cause, as under a live feed.
 * @param {string} signature
 */
function keepsStraying(signature) {
  const at = now();
  const known = strays.get(signature);
  const first = known && at - known.last < LOOP_MS ? known.first : at;
  if (strays.size > MOST_SIGNATURES) strays.clear();
  strays.set(signature, { first, last: at });
  return at - first >= LOOP_MS;
}

/**
 * The running thread, one step on.
 * @param {string} signature the same for each round of a loop
 * @returns {Thread}
 */
function follow(signature) {
  const at = now();
  const thread = running ?? { rootAt: at, loopedAt: 0, trail: null, stray: true };
  if (thread.loopedAt) return thread;
  if (thread.stray && !thread.trail && keepsStraying(signature)) return BACKGROUND;
  for (let step = thread.trail; step; step = step.before) {
    if (step.signature === signature) return at - step.at < LOOP_MS ? thread : { ...thread, loopedAt: at };
  }
  const depth = (thread.trail?.depth ?? 0) + 1;
  if (depth > LONGEST_TRAIL) return { ...thread, loopedAt: at };
  return { ...thread, trail: { signature, at, before: thread.trail, depth } };
}

/**
 * @param {string} kind
 * @param {Thread} thread
 * @param {number} [ms] how long it is known to take
 * @returns {Work}
 */
function begin(kind, thread, ms = 0) {
  const work = { kind, ms, at: now(), thread };
  if (thread !== BACKGROUND) pending.add(work);
  else if (kind !== "reply") distant.add(work);
  return work;
}

/** @param {Work | undefined} work */
function end(work) {
  if (!work || distant.delete(work) || !pending.delete(work) || !isWatched) return;
  isWatched = false;
  tell({ ended: true });
}

/**
 * Ends the work, and runs what comes of it in its thread.
 * @param {Work} work
 */
function resume(work) {
  end(work);
  enter(work.thread);
}

/**
 * A proxy keeps the function's name, length and look of being native.
 * @param {any} owner
 * @param {string} name
 * @param {(native: Function, self: any, args: any[]) => any} call
 */
function wrap(owner, name, call) {
  if (typeof owner?.[name] === "function") owner[name] = new Proxy(owner[name], { apply: call });
}

/**
 * @param {string} name a global class
 * @param {(made: any) => void} meet sees each new object before the page does
 */
function wrapClass(name, meet) {
  const native = Reflect.get(globalThis, name);
  if (!native) return;
  const proxy = new Proxy(native, {
    construct(_, args, asked) {
      const made = construct(native, args, asked === proxy ? native : asked);
      meet(made);
      return made;
    },
  });
  native.prototype.constructor = proxy;
  Reflect.set(globalThis, name, proxy);
}

/**
 * A promise like the given one, whose reactions run in the work's thread.
 * @param {Work} work
 * @param {Promise<any>} promise
 * @param {(value: any) => void} [meet]
 */
function carry(work, promise, meet) {
  const fulfil = (/** @type {any} */ value) => {
    resume(work);
    meet?.(value);
    return value;
  };
  const reject = (/** @type {any} */ reason) => {
    resume(work);
    throw reason;
  };
  return apply(then, promise, [fulfil, reject]);
}

/** @param {Event} event */
function report(event) {
  event.preventDefault();
  isWatched = true;
  for (const work of pending) {
    if (work.kind === "reply" && now() - work.at > 10 * LOOP_MS) pending.delete(work);
  }
  const all = event.type === "aite:asked" ? [...pending] : [...pending, ...distant];
  const works = all.map(({ kind, ms, at, thread }) => ({ kind, ms, at, rootAt: thread.rootAt, loopedAt: thread.loopedAt }));
  // Some libraries give every array a toJSON of their own.
  tell({ works: setPrototypeOf(works, null) });
}

/** @param {Event} event */
function enterInput(event) {
  if (event.isTrusted) enter({ rootAt: now(), loopedAt: 0, trail: null });
}

taskEnd.port1.onmessage = () => (running = null);
apply(listen, performance, ["aite:asked", report]);
apply(listen, performance, ["aite:asked for all", report]);
for (const type of "keydown keyup beforeinput pointermove pointerdown pointerup click change drop paste".split(" ")) {
  addEventListener(type, enterInput, true);
}
