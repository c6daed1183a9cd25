// Messages. One to a worker or another tab cannot carry its cause, so each side tells aite when it sent
// or heard one, and by which route. One to a socket may have a reply, which goes on in its thread.
/* global apply, begin, beginIn, causeOf, current, end, enter, enterFrom, gatherers, goOnFromLast, isLooping */
/* global isPage, listen, onListening, prototypeOf, resume, stamp, stray, tell, wrap, wrapClass */
"use strict";

/**
 * One end of a channel that was made here. It is `local` once its other end has been heard here too.
 * @typedef {{other: MessagePort, local: boolean, lastSender?: Thread, coming: Work[]}} End
 */

/** @type {WeakMap<object, End>} */
const ends = new WeakMap();
/** @type {Set<BroadcastChannel>} */
const broadcasts = new Set();
/** @type {{thread: Thread, route: string, heard: number} | undefined} */
let lastSent;
let heardSoFar = 0;

/** @param {string} route */
function send(route) {
  const thread = current(route);
  if (lastSent?.thread === thread && lastSent.route === route && lastSent.heard === heardSoFar) return;
  lastSent = { thread, route, heard: heardSoFar };
  // It ends at once: what matters is that time does not jump past it.
  end(beginIn(thread, "message", route));
  tell({ sent: { at: stamp(), route, cause: causeOf(thread) } });
}

/**
 * @param {string} route
 * @param {Event} [event]
 */
function hear(route, event) {
  heardSoFar++;
  tell({ arrived: { at: enterFrom("message", route).at, route } });
  meetPortsOf(event);
}

/** @param {Event | undefined} event */
function meetPortsOf(event) {
  for (const port of /** @type {MessageEvent} */ (event)?.ports ?? []) meetPort(port);
}

/** Frameworks queue their own tasks through a channel, and aite is told nothing of those. @param {Event} event */
function hearPort(event) {
  const mine = ends.get(event.currentTarget ?? {});
  const theirs = mine && ends.get(mine.other);
  const work = mine?.coming.shift();
  if (work) return void resume(work);
  hear("port", event);
  if (!theirs?.lastSender) return;
  theirs.local = true;
  enter(theirs.lastSender);
}

/** @param {MessagePort} port */
function meetPort(port) {
  apply(listen, port, ["message", hearPort]);
}

wrapClass("MessageChannel", ({ port1, port2 }) => {
  ends.set(port1, { other: port2, local: false, coming: [] }).set(port2, { other: port1, local: false, coming: [] });
  meetPort(port1);
  meetPort(port2);
});

wrap(MessagePort.prototype, "postMessage", (native, self, args) => {
  const mine = ends.get(self);
  if (mine?.local) ends.get(mine.other)?.coming.push(begin("message", "the page's script", "port"));
  else send("port");
  if (mine) mine.lastSender = current();
  return apply(native, self, args);
});

/** @type {[any, (sender: any) => string][]} */
const SENDERS = [
  [prototypeOf("Worker"), () => "worker"],
  [prototypeOf("ServiceWorker"), () => "worker"],
  [prototypeOf("Client"), () => "page"],
  [isPage ? null : globalThis, () => "page"],
  [BroadcastChannel.prototype, ({ name }) => `channel ${name}`],
];
for (const [owner, routeOf] of SENDERS) {
  wrap(owner, "postMessage", (native, self, args) => {
    send(routeOf(self));
    return apply(native, self, args);
  });
}

/** @param {Event} event */
const hearWorker = (event) => hear("page", event);

wrapClass("Worker", (worker) => {
  send("birth");
  apply(listen, worker, ["message", hearWorker]);
  apply(listen, worker, ["error", () => hear("birth")]);
});
wrapClass("SharedWorker", ({ port }) => {
  send("port");
  meetPort(port);
});
wrapClass("BroadcastChannel", (channel) => {
  broadcasts.add(channel);
  apply(listen, channel, ["message", (/** @type {Event} */ event) => hear(`channel ${channel.name}`, event)]);
});
wrap(BroadcastChannel.prototype, "close", (native, self, args) => {
  broadcasts.delete(self);
  return apply(native, self, args);
});
gatherers.push(() => ({ routes: Object.setPrototypeOf([...broadcasts].map(({ name }) => `channel ${name}`), null) }));

/** @type {WeakMap<object, {words: string, line: Work, asked: Work[]}>} */
const streams = new WeakMap();

/** @param {Event} event */
function hearStream({ currentTarget, type }) {
  const stream = streams.get(currentTarget ?? {});
  if (!stream) return;
  const isOver = /^(close|error)$/.test(type) && Reflect.get(currentTarget ?? {}, "readyState") !== 0;
  const asked = stream.asked.filter(({ kind }) => type !== "open" || kind === "reply");
  const asker = asked.findLast(({ thread }) => !isLooping(thread)) ?? asked.at(-1);
  stream.asked = stream.asked.filter((work) => !asked.includes(work));
  end(stream.line);
  if (!isOver) stream.line = beginIn(stream.line.thread, "channel", stream.words);
  if (asker) resume(asker, { asked: true });
  else stray(stream.words);
  asked.forEach(end);
}

/** @param {EventTarget & {url?: string, label?: string}} source */
function meetStream(source) {
  const words = `a message from ${source.url ?? source.label}`;
  const opening = begin("reply", words);
  const stream = { words, line: beginIn(opening.thread, "channel", words), asked: [opening] };
  streams.set(source, stream);
  for (const type of ["open", "message", "error", "close"]) apply(listen, source, [type, hearStream]);
  return stream;
}

wrapClass("WebSocket", meetStream);
wrapClass("EventSource", (source) => {
  const stream = meetStream(source);
  stream.asked.push(beginIn(stream.line.thread, "stream", stream.words));
});
wrap(prototypeOf("EventSource"), "close", (native, self, args) => {
  const stream = streams.get(self);
  if (stream) [stream.line, ...stream.asked].forEach(end);
  return apply(native, self, args);
});

for (const name of ["WebSocket", "RTCDataChannel"]) {
  wrap(prototypeOf(name), "send", (native, self, args) => {
    apply(native, self, args);
    const stream = streams.get(self) ?? meetStream(self);
    // Not every message has a reply, so only the latest few are kept.
    if (stream.asked.push(begin("reply", stream.words)) > 4) end(stream.asked.shift());
  });
}

onListening.push((target, type) => {
  if (streams.has(target)) apply(listen, target, [type, hearStream]);
});

/** Wrapping a window's postMessage would change its `source`, so only the arrival is seen. @param {MessageEvent} event */
function hearWindow(event) {
  meetPortsOf(event);
  if (event.source === window) goOnFromLast();
  else stray(`window ${event.origin}`);
}

if (isPage) {
  apply(listen, window, ["message", hearWindow, true]);
  if (navigator.serviceWorker) apply(listen, navigator.serviceWorker, ["message", hearWorker]);
} else {
  apply(listen, globalThis, ["message", (/** @type {Event} */ event) => hear("worker", event)]);
  apply(listen, globalThis, ["connect", (/** @type {Event} */ event) => hear("port", event)]);
  hear("birth");
}
