// What the browser does for the page in its own time: storage, files, keys, pictures and sounds.
/* global CALLING_BACK, ITERATING, PROMISING, apply, begin, carry, causeOf, current, end, enter, isPage, listen */
/* global newId, prototypeOf, resume, say, stamp, tell, wrap */
"use strict";

/** These wait for whoever is at the other end of a stream. */
const STREAMING = /^(Readable|Writable)Stream/;

/** The interface definitions do not say which event ends which call. */
const ENDED_BY_EVENTS = [
  ["FileReader", "readAsText readAsDataURL readAsArrayBuffer readAsBinaryString", "load error abort"],
  ["IDBFactory", "open deleteDatabase", "success error blocked"],
  ["AudioScheduledSourceNode", "start", "ended"],
  ["AudioBufferSourceNode", "start", "ended"],
  ["MediaRecorder", "stop", "stop error"],
  ["SourceBuffer", "appendBuffer remove", "updateend"],
  ["SpeechSynthesis", "speak", "end error"],
  ["SVGAnimationElement", "beginElement beginElementAt", "endEvent"],
];

/**
 * @param {Record<string, string>} table members by class; "Class." has its static ones, "" the global ones
 * @param {(owner: any, member: string, words: string) => void} follow
 */
function forEachMember(table, follow) {
  for (const [name, members] of Object.entries(table)) {
    const owner = !name ? globalThis : name.endsWith(".") ? Reflect.get(globalThis, name.slice(0, -1)) : prototypeOf(name);
    for (const member of owner ? members.split(" ") : []) follow(owner, member, `${name.replace(/\w$/, "$&.")}${member}()`);
  }
}

/**
 * @param {any} owner
 * @param {string} member
 * @param {string} words
 */
function followPromise(owner, member, words) {
  const kind = STREAMING.test(words) ? "reply" : "chore";
  wrap(owner, member, (native, self, args) => carry(() => begin(kind, words), apply(native, self, args)));
}

forEachMember(PROMISING, followPromise);

/** Idle callbacks and video frames can be cancelled by their ids. @type {Map<string, Work>} */
const cancellable = new Map();

forEachMember(CALLING_BACK, (owner, member, words) => {
  wrap(owner, member, (native, self, args) => {
    if (!args.some((arg) => typeof arg === "function")) return carry(() => begin("chore", words), apply(native, self, args));
    const work = begin("chore", words);
    let key = "";
    const carried = (/** @type {Function} */ callback) => (/** @type {unknown[]} */ ...given) => {
      cancellable.delete(key);
      resume(work);
      return apply(callback, undefined, given);
    };
    try {
      const outcome = apply(native, self, args.map((arg) => (typeof arg === "function" ? carried(arg) : arg)));
      if (typeof outcome === "number") cancellable.set((key = member.replace("request", "cancel") + outcome), work);
      return carry(() => work, outcome);
    } catch (error) {
      end(work);
      throw error;
    }
  });
});

forEachMember({ "": "cancelIdleCallback", HTMLVideoElement: "cancelVideoFrameCallback" }, (owner, member) => {
  wrap(owner, member, (native, self, args) => {
    end(cancellable.get(member + args[0]));
    cancellable.delete(member + args[0]);
    return apply(native, self, args);
  });
});

/** @type {WeakSet<object>} */
const followedIterators = new WeakSet();

forEachMember(ITERATING, (owner, member, words) => {
  wrap(owner, member === "@" ? Symbol.asyncIterator : member, (native, self, args) => {
    const iterator = apply(native, self, args);
    const prototype = Object.getPrototypeOf(iterator);
    if (!followedIterators.has(prototype)) followPromise(prototype, "next", words.replace("@", "values"));
    followedIterators.add(prototype);
    return iterator;
  });
});

wrap(Atomics, "waitAsync", (native, self, args) => {
  const outcome = apply(native, self, args);
  return { ...outcome, value: carry(() => begin("reply", "Atomics.waitAsync()"), outcome.value) };
});

/**
 * @param {EventTarget} doer
 * @param {Work} work
 * @param {string} endings any of these events ends it
 */
function followUntil(doer, work, endings) {
  for (const type of endings.split(" ")) apply(listen, doer, [type, () => resume(work), { capture: true, once: true }]);
}

for (const [name, members, endings] of ENDED_BY_EVENTS) {
  forEachMember({ [name]: members }, (owner, member, words) => {
    wrap(owner, member, (native, self, args) => {
      const outcome = apply(native, self, args);
      const doer = outcome ?? (args[0] instanceof EventTarget ? args[0] : self);
      followUntil(doer, begin(/^Audio/.test(name) ? "reply" : "chore", words), endings);
      return outcome;
    });
  });
}

/**
 * A local store that fails has refused a write, as a server might.
 * @param {Thread} thread
 * @param {string} store
 * @param {any} error
 * @returns {Partial<Thread>} for what follows from it
 */
function tellRefusal(thread, store, error) {
  const id = newId();
  if (isPage) say("aite:catch up", {});
  tell({ stored: { id, at: stamp(), store, error: String(error?.name), cause: causeOf(thread) } });
  return { write: id, timed: false };
}

wrap(prototypeOf("IDBDatabase"), "transaction", (native, self, args) => {
  const transaction = apply(native, self, args);
  const work = begin("chore", `the database "${self.name}"`);
  const hearAbort = () => resume(work, transaction.error && transaction.mode === "readwrite" ? tellRefusal(work.thread, String(work.words), transaction.error) : {});
  followUntil(transaction, work, "complete");
  apply(listen, transaction, ["abort", hearAbort, true]);
  for (const type of ["success", "error"]) apply(listen, transaction, [type, () => enter(work.thread), true]);
  return transaction;
});

wrap(prototypeOf("Storage"), "setItem", (native, self, args) => {
  try {
    return apply(native, self, args);
  } catch (error) {
    if (error instanceof DOMException) enter({ ...current(), ...tellRefusal(current(), "the page's storage", error) });
    throw error;
  }
});
