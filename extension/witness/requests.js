// Requests: whose they are, whether the page waits for the answer, and what it does with it.
/* global NativePromise, afterTurns, apply, begin, carry, causeOf, end, enter, isListenedTo, isPage, listen, resume */
/* global running, stamp, startTimer, time, tell, then, wrap, wrapAccessor, wrapClass */
"use strict";

/**
 * @typedef {object} Exchange
 * @property {Work} work
 * @property {string} address its method and path
 * @property {boolean} writes
 * @property {boolean} followsOn it was sent on the answer to the last one to its address
 * @property {() => boolean} isAwaited some code of the page's runs when it ends
 * @property {() => boolean} isCancelled
 * @property {"looked" | "read"} [heed] what the page has done with the answer
 */

const BODY_READERS = ["json", "text", "arrayBuffer", "blob", "bytes", "formData"];
const LONGEST_JUDGED_BODY = 1 << 20;
const LONGEST_SIGNED_BODY = 200;
const FORMS = 4093;
/** Timers fire in order however busy the page is, so a batch that waits for the next task comes before this one. */
const SUCCESSION_MS = 20;

const { clone: cloneResponse, text: textOfResponse } = Response.prototype;
const NativeURL = URL;
/** Those that are open, or were cancelled in this task. @type {Set<Exchange>} */
const exchanges = new Set();
/** By response, or by XMLHttpRequest. @type {WeakMap<object, Exchange>} */
const answered = new WeakMap();
/** By address. @type {Map<string, {exchange: Exchange, ahead: number}>} */
const justAnswered = new Map();
/** While the witness reads an answer itself. */
let isPrying = false;

/** @param {unknown} address */
function absolute(address) {
  return NativeURL.parse(String(address), isPage ? document.baseURI : location.href)?.href.replace(/#.*/, "") ?? "";
}

/**
 * A request that the page cancels and sends anew, as it does a long poll, goes on in the old one's place.
 * @param {string} address
 */
function predecessorAt(address) {
  const old = [...exchanges].find((exchange) => exchange.address === address && exchange.isCancelled());
  if (old) exchanges.delete(old);
  return old && (old.work.thread.heirOf ?? old.work.at);
}

/** @param {Exchange} exchange */
function noteAnswered(exchange) {
  const { address } = exchange;
  justAnswered.set(address, { exchange, ahead: time.ahead });
  startTimer(() => justAnswered.get(address)?.exchange === exchange && justAnswered.delete(address), SUCCESSION_MS);
}

/**
 * A long poll asks again as soon as it is answered. A page that handles answers in batches does so in
 * whichever thread came first, so the poll is known by its address.
 * @param {string} address
 * @returns {Exchange | undefined} the read that this one follows on
 */
function pollBefore(address) {
  const { exchange, ahead } = justAnswered.get(address) ?? {};
  justAnswered.delete(address);
  if (!exchange || !running?.asked || ahead !== time.ahead) return undefined;
  const isOfSameLoad = running.by === "load" && exchange.work.thread.by === "load";
  return exchange.followsOn || isOfSameLoad || exchange.work.at < running.at ? exchange : undefined;
}

/**
 * @param {{method: string, url: string, body: unknown, beacon?: boolean, passedOn?: boolean}} request
 * @param {Pick<Exchange, "isAwaited" | "isCancelled">} tests
 * @returns {Exchange}
 */
function beginExchange({ method, url, body, beacon, passedOn }, tests) {
  const address = `${method} ${url.replace(/\?.*/, "")}`;
  const content = typeof body === "string" || body instanceof URLSearchParams ? String(body) : "";
  const signature = `${address} ${content.slice(0, LONGEST_SIGNED_BODY)}`.replace(/\d+/g, "");
  const before = pollBefore(address);
  const work = begin("request", `${method} ${url.slice(0, 500)}`, signature, before && { ...before.work.thread, asked: true });
  const exchange = { work, address, writes: !/^(GET|HEAD|OPTIONS)$/.test(method) && !passedOn, followsOn: Boolean(before), ...tests };
  work.thread = { ...work.thread, heirOf: predecessorAt(address) ?? work.thread.heirOf };
  work.facts = () => ({ unawaited: !exchange.isAwaited() });
  exchanges.add(exchange);
  const { id, at, thread } = work;
  const write = exchange.writes ? { beacon, body: fingerprintOf(content) } : undefined;
  if (/^http/.test(url)) tell({ request: { id, at, method, url, write, cause: causeOf(thread, Boolean(thread.loop)) } });
  return exchange;
}

/** @param {string} text @returns {number} 0 for none */
function fingerprintOf(text) {
  let sum = text.length;
  for (let at = 0; at < text.length && at < 1 << 16; at++) sum = (Math.imul(sum, 31) + text.charCodeAt(at)) >>> 0;
  return sum;
}

/**
 * The page's code goes on from the end of the exchange.
 * @param {Exchange} exchange
 */
function goOnFrom(exchange) {
  if (!exchange.isCancelled()) exchanges.delete(exchange);
  if (!exchange.writes) noteAnswered(exchange);
  resume(exchange.work, { asked: true, ...(exchange.writes && { write: exchange.work.id, timed: false }) });
}

/**
 * @param {Exchange} exchange
 * @param {{status?: number, error?: string, form?: number, cancelled?: boolean, at?: number}} outcome
 */
function tellOutcome(exchange, outcome) {
  if (exchange.writes) tell({ outcome: { id: exchange.work.id, at: stamp(), unawaited: !exchange.isAwaited(), ...outcome } });
}

/**
 * A write that its own timer gave up on was never answered. One that other code cancels is owed no longer.
 * @param {Exchange} exchange
 */
function failExchange(exchange) {
  const canceller = exchange.isCancelled() ? running : null;
  const gaveUp = canceller?.timed && canceller.at === exchange.work.thread.at;
  tellOutcome(exchange, !exchange.isCancelled() ? { error: "no connection" } : gaveUp ? { error: "no answer in time" } : { cancelled: true });
  if (!canceller || gaveUp) return goOnFrom(exchange);
  end(exchange.work);
}

/**
 * How a body says, by convention, that its write was refused.
 * @param {any} body
 */
function refusalIn({ errors, error, jsonrpc, success, ok }) {
  if (errors === true || (errors && Object.keys(errors).length) || (jsonrpc && error)) return "an answer that holds errors";
  return success === false || ok === false ? "an answer that says it failed" : undefined;
}

/**
 * What sets a yes apart from a no, whatever the app's convention: keys, flags, zeros and single words.
 * The number is too short to give a value away.
 * @param {object} body
 */
function formOf(body) {
  const kindOf = (/** @type {unknown} */ value) => (!value || value === true || (typeof value === "string" && /^[a-z_]{1,16}$/i.test(value)) ? value : typeof value);
  const parts = Array.isArray(body) ? ["[]"] : Object.entries(body).map(([key, value]) => `${key} ${kindOf(value)}`.replace(/\d+/g, "#"));
  return 1 + (fingerprintOf(parts.sort().join()) % FORMS);
}

/**
 * @param {unknown} answer JSON's text, or what it was parsed to
 * @returns {{error?: string, form?: number}}
 */
function judgeBody(answer) {
  try {
    const body = typeof answer === "string" ? JSON.parse(answer) : answer;
    return { error: refusalIn(body), form: formOf(body) };
  } catch {
    return {};
  }
}

/** @param {string | null} type @param {string | null} length */
const isJudged = (type, length) => /[/+]json\b/i.test(type ?? "") && Number(length) <= LONGEST_JUDGED_BODY;

/**
 * @param {Exchange} exchange
 * @param {Response} response
 */
function judgeResponse(exchange, response) {
  const outcome = { status: response.status, at: stamp() };
  if (!response.ok || !isJudged(response.headers.get("content-type"), response.headers.get("content-length"))) return tellOutcome(exchange, outcome);
  const work = begin("chore", exchange.work.words, "judging");
  const conclude = (/** @type {unknown} */ body) => {
    tellOutcome(exchange, { ...outcome, ...judgeBody(body) });
    end(work);
  };
  apply(then, apply(textOfResponse, apply(cloneResponse, response, []), []), [conclude, conclude]);
}

/**
 * `await` and then() both look up a promise's constructor. A bare catch() waits for no answer.
 * @param {Promise<unknown>} promise
 * @param {{isAwaited: boolean}} seen
 */
function watchForAwaiting(promise, seen) {
  let isCatching = false;
  const get = () => {
    seen.isAwaited ||= !isCatching;
    return NativePromise;
  };
  /** @param {unknown} handle */
  const catchOnly = (handle) => {
    isCatching = true;
    const caught = apply(then, promise, [undefined, handle]);
    isCatching = false;
    return watchForAwaiting(caught, seen);
  };
  return Object.defineProperties(promise, { constructor: { get, configurable: true }, catch: { value: catchOnly, configurable: true, writable: true } });
}

/** The answer to a request that outlives its page may set a cookie after the test has ended. */
const noteOutliving = () => tell({ outlives: true });

wrap(globalThis, "fetchLater", (native, self, args) => {
  noteOutliving();
  return apply(native, self, args);
});

wrap(globalThis, "fetch", (native, self, args) => {
  const [resource, options] = args;
  const given = resource instanceof Request ? resource : null;
  const method = String(options?.method ?? given?.method ?? "GET").toUpperCase();
  const beacon = Boolean(options?.keepalive ?? given?.keepalive);
  const signal = options?.signal ?? given?.signal;
  const seen = { isAwaited: false };
  const request = { method, url: absolute(given?.url ?? resource), body: options?.body, beacon, passedOn: Boolean(given) && "clients" in globalThis };
  const exchange = beginExchange(request, { isAwaited: () => seen.isAwaited, isCancelled: () => Boolean(signal?.aborted) });
  const fulfil = (/** @type {Response} */ response) => {
    goOnFrom(exchange);
    if (exchange.writes) judgeResponse(exchange, response);
    answered.set(response, exchange);
    return response;
  };
  const reject = (/** @type {unknown} */ reason) => {
    failExchange(exchange);
    throw reason;
  };
  if (beacon) noteOutliving();
  return watchForAwaiting(apply(then, apply(native, self, args), [fulfil, reject]), seen);
});

/**
 * @param {object} answer
 * @param {"looked" | "read"} heed
 */
function noteHeed(answer, heed) {
  const exchange = answered.get(answer);
  if (!exchange?.writes || isPrying || exchange.heed === heed || exchange.heed === "read") return;
  exchange.heed = heed;
  tell({ heeded: { id: exchange.work.id, read: heed === "read" } });
}

/**
 * @param {object} owner
 * @param {Record<string, "looked" | "read">} getters
 */
function followGetters(owner, getters) {
  for (const [name, heed] of Object.entries(getters)) {
    wrapAccessor(owner, name, "get", (native, self) => {
      noteHeed(self, heed);
      return apply(native, self, []);
    });
  }
}

followGetters(Response.prototype, { ok: "looked", status: "looked", body: "read" });
for (const name of BODY_READERS) {
  wrap(Response.prototype, name, (native, self, args) => {
    const request = answered.get(self)?.work.words;
    noteHeed(self, "read");
    return carry(() => begin(request ? "body" : "chore", request ?? "a body", name), apply(native, self, args));
  });
}
wrap(Response.prototype, "clone", (native, self, args) => {
  const copy = apply(native, self, args);
  const exchange = answered.get(self);
  if (exchange) answered.set(copy, exchange);
  return copy;
});

/** @type {WeakMap<XMLHttpRequest, {method: string, url: string, exchange?: Exchange, aborted?: boolean}>} */
const opened = new WeakMap();

/** @param {XMLHttpRequest} request */
function judgeRequest(request) {
  const isText = /^(|text|json)$/.test(request.responseType);
  return isText && isJudged(request.getResponseHeader("content-type"), request.getResponseHeader("content-length")) ? judgeBody(request.response) : {};
}

/**
 * @this {XMLHttpRequest}
 * @param {Event} event
 */
function hearProgress(event) {
  const { exchange } = opened.get(this) ?? {};
  if (!exchange || !event.isTrusted) return;
  if (this.readyState !== this.DONE) return void enter(exchange.work.thread);
  isPrying = true;
  const { status } = this;
  if (status && exchange.writes) tellOutcome(exchange, { status, ...(status < 400 && judgeRequest(this)) });
  isPrying = false;
  answered.set(this, exchange);
  return status ? goOnFrom(exchange) : failExchange(exchange);
}

function followXMLHttpRequests() {
  const prototype = XMLHttpRequest.prototype;
  wrapClass("XMLHttpRequest", (request) => apply(listen, request, ["readystatechange", hearProgress]));
  followGetters(prototype, { status: "looked", response: "read", responseText: "read" });
  wrap(prototype, "open", (native, self, args) => {
    const { exchange } = opened.get(self) ?? {};
    if (exchange && exchanges.delete(exchange)) end(exchange.work);
    opened.set(self, { method: String(args[0]).toUpperCase(), url: absolute(args[1]) });
    return apply(native, self, args);
  });
  wrap(prototype, "abort", (native, self, args) => {
    Object.assign(opened.get(self) ?? {}, { aborted: true });
    return apply(native, self, args);
  });
  wrap(prototype, "send", (native, self, args) => {
    const request = opened.get(self);
    const isAwaited = () => Boolean(self.onload || self.onloadend || self.onreadystatechange) || isListenedTo(self);
    if (request && self.readyState === self.OPENED) request.exchange ??= beginExchange({ ...request, body: args[0] }, { isAwaited, isCancelled: () => Boolean(request.aborted) });
    try {
      return apply(native, self, args);
    } catch (error) {
      // One that is not asynchronous fails with no event.
      if (request?.exchange && self.readyState === self.DONE) failExchange(request.exchange);
      throw error;
    }
  });
}

if ("XMLHttpRequest" in globalThis) followXMLHttpRequests();
afterTurns.push(() => exchanges.forEach((exchange) => exchange.isCancelled() && exchanges.delete(exchange)));
