// The witness runs in the own world of each page and worker, before its scripts. aite joins these
// files in one function, so the page sees none of their names. This one keeps the built-ins that the
// page may replace, and the line to aite.
/* exported NativePromise, Notice, answers, apply, dispatch, isPage, listen, ours, prototypeOf, realNow, say, soon */
/* exported stamp, stringify, tell, then, wrap, wrapAccessor, wrapClass */
"use strict";

const realNow = performance.now.bind(performance);
const wallNow = Date.now;
const { parse, stringify } = JSON;
const { apply, construct, defineProperty, getOwnPropertyDescriptor } = Reflect;
const { addEventListener: listen, dispatchEvent: dispatch } = EventTarget.prototype;
const NativePromise = Promise;
const then = Promise.prototype.then;
const Notice = CustomEvent;
const isPage = "document" in globalThis;

/**
 * Runs the job in a task of its own. An urgent one comes before any task of the page's.
 * @type {(job: () => void, urgent?: boolean) => void}
 */
const soon = (() => {
  const tasks = Reflect.get(globalThis, "scheduler");
  const post = tasks?.postTask.bind(tasks);
  const later = setTimeout.bind(globalThis);
  return (job, urgent) => (post ? post(job, { priority: urgent ? "user-blocking" : "user-visible" }) : later(job));
})();

let lastStamp = 0;

/** The real time, as aite counts it. No two are the same, so they tell what came first. */
function stamp() {
  lastStamp = Math.max(wallNow(), lastStamp + 0.002);
  return lastStamp;
}

/**
 * @param {string} type
 * @param {object} message
 * @returns {boolean} whether the listener objected, or acknowledged it
 */
function say(type, message) {
  return !apply(dispatch, performance, [new Notice(type, { detail: stringify(message), cancelable: true })]);
}

/** aite gives a worker, which has no agent, a function of its own to call. @type {((text: string) => void) | undefined} */
const workerChannel = isPage ? undefined : Reflect.get(globalThis, "aiteNotice");
if (workerChannel) Reflect.deleteProperty(globalThis, "aiteNotice");
/** Notices from before the agent came. @type {object[]} */
const untold = [];

/** @param {object} notice for aite, which hears it before the answer to any later question */
function tell(notice) {
  if (!isPage) workerChannel?.(stringify({ witness: notice }));
  else if (!say("aite:told", notice) && untold.length < 1000) untold.push(notice);
}

/** What the agent can ask, by name. Each file adds its own. @type {Record<string, (question: any) => object | void>} */
const answers = { hello: () => untold.splice(0).forEach(tell) };

apply(listen, performance, [
  "aite:asked",
  (/** @type {CustomEvent} */ event) => {
    event.preventDefault();
    const question = event.detail && parse(event.detail);
    const reply = question && answers[question.ask](question);
    if (reply) say("aite:answered", reply);
  },
]);

/**
 * Marks a listener, so that the page does not seem to wait for its own load.
 * @template {Function} T
 * @param {T} listener
 */
const ours = (listener) => Object.assign(listener, { isWitness: true });

/** @param {string} name a global class */
function prototypeOf(name) {
  return Reflect.get(globalThis, name)?.prototype;
}

/**
 * A proxy keeps the function's name, length and look of being native.
 * @param {any} owner
 * @param {string | symbol} name
 * @param {(native: Function, self: any, args: any[]) => any} call
 */
function wrap(owner, name, call) {
  if (typeof owner?.[name] === "function") owner[name] = new Proxy(owner[name], { apply: call });
}

/**
 * @param {object | undefined} owner
 * @param {string} name
 * @param {"get" | "set"} half
 * @param {(native: Function, self: any, args: any[]) => any} call
 */
function wrapAccessor(owner, name, half, call) {
  const property = owner && getOwnPropertyDescriptor(owner, name);
  if (!property) return;
  wrap(property, half, call);
  defineProperty(owner, name, property);
}

/**
 * @param {string} name a global class
 * @param {(made: any) => void} meet sees each new object before the page does
 * @param {(args: any[]) => any[]} [adapt] its arguments
 */
function wrapClass(name, meet, adapt = (args) => args) {
  const native = Reflect.get(globalThis, name);
  if (!native) return;
  /** @type {Function} */
  const proxy = new Proxy(native, {
    construct(_, args, asked) {
      const made = construct(native, adapt(args), asked === proxy ? native : asked);
      meet(made);
      return made;
    },
  });
  native.prototype.constructor = proxy;
  Reflect.set(globalThis, name, proxy);
}
