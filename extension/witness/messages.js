// A message sent to a worker, a port or a socket may have a reply, which goes on in its thread.
/* global BACKGROUND, LOOP_MS, apply, begin, end, enter, follow, listen, now, pending, resume, wrap, wrapClass */
/* exported expectPush */
"use strict";

const NEXT_MESSAGE_MS = 4;

/** Who still owes a reply. @type {WeakMap<object, Work[]>} */
const owed = new WeakMap();
/** The other end of each channel made here. @type {WeakMap<MessagePort, MessagePort>} */
const otherEnds = new WeakMap();
/** @type {Set<WebSocket | EventSource>} */
const streams = new Set();
/** @type {Work | undefined} */
let push;

/**
 * @param {object} from
 * @param {string} signature
 */
function expectReply(from, signature) {
  const works = owed.get(from) ?? [];
  // Not every message has a reply, so only the latest few are waited for.
  if (works.length >= 4) end(works.shift());
  const work = begin("reply", follow(signature));
  owed.set(from, [...works, work]);
  return work;
}

/**
 * @param {object} from
 * @returns {boolean} whether one was owed
 */
function takeReply(from) {
  const works = owed.get(from) ?? [];
  owed.delete(from);
  works.forEach(resume);
  return works.length > 0;
}

/** The outcome of a write may come down a stream that is already open. */
function expectPush() {
  for (const stream of streams) {
    if (stream.readyState === stream.CLOSED) streams.delete(stream);
  }
  end(push);
  push = streams.size ? begin("push", follow("push")) : undefined;
}

/** @param {Event} event */
function hearReply({ currentTarget }) {
  if (currentTarget) takeReply(currentTarget);
}

/** @param {WebSocket | EventSource} stream */
function meetStream(stream) {
  streams.add(stream);
  const open = begin("stream", BACKGROUND);
  stream.addEventListener("close", () => end(open));
  stream.addEventListener("message", () => {
    if (takeReply(stream)) return;
    if (push && pending.has(push) && now() - push.at < LOOP_MS) resume(push);
    else enter(BACKGROUND);
  });
}

/** @param {Worker | MessagePort} worker */
function meetWorker(worker) {
  begin("stream", BACKGROUND);
  apply(listen, worker, ["message", hearReply]);
  // Its script has yet to start, and may then ask or speak of its own accord.
  expectReply(worker, "Worker");
}

wrapClass("WebSocket", meetStream);
wrapClass("EventSource", meetStream);
wrapClass("Worker", meetWorker);
wrapClass("SharedWorker", ({ port }) => meetWorker(port));

// Frameworks queue their own tasks through a channel: there the other end's hearing is the reply.
wrapClass("MessageChannel", ({ port1, port2 }) => {
  otherEnds.set(port1, port2).set(port2, port1);
  for (const port of [port1, port2]) {
    apply(listen, port, ["message", () => takeReply(otherEnds.get(port) ?? port) || takeReply(port)]);
  }
});

for (const [name, method] of [["WebSocket", "send"], ["Worker", "postMessage"], ["MessagePort", "postMessage"]]) {
  wrap(Reflect.get(globalThis, name).prototype, method, (native, self, args) => {
    const outcome = apply(native, self, args);
    expectReply(self, name);
    return outcome;
  });
}

wrap(globalThis.ServiceWorker?.prototype, "postMessage", (native, self, args) => {
  apply(native, self, args);
  expectReply(navigator.serviceWorker, "ServiceWorker");
  apply(listen, navigator.serviceWorker, ["message", hearReply, true]);
});

for (const name of ["back", "forward", "go"]) {
  wrap(History.prototype, name, (native, self, args) => {
    apply(native, self, args);
    expectReply(window, "history");
  });
}
addEventListener("popstate", hearReply, true);

// A page's message to itself may be one of a chain. Wrapping postMessage would change its `source`.
const startTimer = setTimeout.bind(window);
addEventListener("message", ({ source }) => source === window && startTimer(() => {}, NEXT_MESSAGE_MS), true);
