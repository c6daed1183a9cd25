// Requests carry the thread that sent them. aite hears of each from Chrome; the witness adds whose
// it is, and what the page does with the answer.
/* global MOST_SIGNATURES, apply, begin, carry, end, enter, expectPush, follow, listen, now, tell, wrap */
/* global wrapClass */
"use strict";

const BODY_READERS = ["json", "text", "arrayBuffer", "blob", "bytes", "formData"];

/** @type {Set<string>} */
const sentBefore = new Set();
/** The address of the write that a response answers. @type {WeakMap<object, string>} */
const writesAnswered = new WeakMap();
/** @type {WeakMap<XMLHttpRequest, {method: string, url: string, work?: Work}>} */
const opened = new WeakMap();

/** @param {unknown} address */
function absolute(address) {
  return URL.parse(String(address), document.baseURI)?.href.replace(/#.*/, "") ?? "";
}

/** @param {string} method */
function isWrite(method) {
  return !/^(GET|HEAD|OPTIONS)$/i.test(method);
}

/**
 * Reads that differ only in their numbers are rounds of one loop. Such writes may be a list of saves.
 * @param {string} method
 * @param {string} url
 * @param {unknown} body
 * @param {boolean} [unheeded] the page cannot read the answer
 */
function beginRequest(method, url, body, unheeded) {
  const words = `${method} ${url} ${typeof body === "string" ? body.slice(0, 200) : ""}`;
  const work = begin("request", follow(words.replace(isWrite(method) ? /\d{6,}/g : /\d+/g, "")));
  const kind = `${method} ${url.replace(/\?.*|\d+/g, "")}`;
  // A loop that sends a write of a new kind is flushing what an action left for it.
  const isNews = isWrite(method) && !sentBefore.has(kind);
  if (sentBefore.size < MOST_SIGNATURES) sentBefore.add(kind);
  const rootedMs = isNews ? 0 : now() - work.thread.rootAt;
  tell({ notice: { request: url, rootedMs, loops: Boolean(work.thread.loopedAt) && !isNews, unheeded } });
  return work;
}

/** The answer to a request that outlives its page may set a cookie after the test has ended. */
function noteOutliving() {
  tell({ notice: { outlives: true } });
}

wrap(globalThis, "fetchLater", (native, self, args) => {
  noteOutliving();
  return apply(native, self, args);
});

wrap(globalThis, "fetch", (native, self, args) => {
  const [resource, options] = args;
  const request = resource instanceof Request ? resource : null;
  const method = String(options?.method ?? request?.method ?? "GET").toUpperCase();
  const url = absolute(request?.url ?? resource);
  const work = beginRequest(method, url, options?.body, (options?.mode ?? request?.mode) === "no-cors");
  if (options?.keepalive ?? request?.keepalive) noteOutliving();
  return carry(work, apply(native, self, args), (response) => {
    if (!isWrite(method)) return;
    writesAnswered.set(response, url);
    expectPush();
  });
});

/** @param {object} answer */
function noteReading(answer) {
  const url = writesAnswered.get(answer);
  if (url && writesAnswered.delete(answer)) tell({ notice: { read: url } });
}

for (const name of BODY_READERS) {
  wrap(Response.prototype, name, (native, self, args) => {
    noteReading(self);
    return carry(begin("body", follow(name)), apply(native, self, args));
  });
}

wrap(ReadableStreamDefaultReader.prototype, "read", (native, self, args) =>
  carry(begin("reply", follow("read")), apply(native, self, args)),
);

/**
 * @this {XMLHttpRequest}
 * @param {Event} event
 */
function hearProgress(event) {
  const { work, method = "", url = "" } = opened.get(this) ?? {};
  if (!work || !event.isTrusted) return;
  enter(work.thread);
  if (this.readyState !== XMLHttpRequest.DONE) return;
  end(work);
  if (!isWrite(method)) return;
  writesAnswered.set(this, url);
  expectPush();
}

wrapClass("XMLHttpRequest", (request) => apply(listen, request, ["readystatechange", hearProgress]));

wrap(XMLHttpRequest.prototype, "open", (native, self, args) => {
  end(opened.get(self)?.work);
  opened.set(self, { method: String(args[0]).toUpperCase(), url: absolute(args[1]) });
  return apply(native, self, args);
});

wrap(XMLHttpRequest.prototype, "send", (native, self, args) => {
  const request = opened.get(self);
  if (request && self.readyState === XMLHttpRequest.OPENED) request.work ??= beginRequest(request.method, request.url, args[0]);
  return apply(native, self, args);
});

for (const name of ["response", "responseText"]) {
  const property = { ...Object.getOwnPropertyDescriptor(XMLHttpRequest.prototype, name) };
  wrap(property, "get", (native, self) => {
    const value = apply(native, self, []);
    if (value) noteReading(self);
    return value;
  });
  Object.defineProperty(XMLHttpRequest.prototype, name, property);
}
