// What the page listens for. A listener is left as it is: adding one only shows what the page expects.
/* global apply, wrap */
/* exported isListenedTo, onListening */
"use strict";

/** Each hears that the page is about to listen. @type {((target: any, type: string) => void)[]} */
const onListening = [];
/** @type {WeakSet<object>} */
const listenedTo = new WeakSet();

/** @param {object} target */
const isListenedTo = (target) => listenedTo.has(target);

wrap(EventTarget.prototype, "addEventListener", (native, self, args) => {
  const target = self ?? globalThis;
  if (typeof target === "object" && typeof args[0] === "string") {
    listenedTo.add(target);
    for (const hear of onListening) hear(target, args[0]);
  }
  return apply(native, self, args);
});
