// The `watch` question: answered the moment aite's last look would come out differently.
/* global forgetPage, lastLook, questions */
/* exported lookChanged, stopWatching, wakeWatcher */
"use strict";

/** Some changes raise no event: a value set by script, a :hover rule, a new shadow root. */
const RECHECK_MS = 40;

/** @type {{finish: (reply: object) => void, timer: number, restUntil: number, soon: boolean} | null} */
let watcher = null;

/** @param {object} [reply] */
function stopWatching(reply = { changed: false }) {
  clearTimeout(watcher?.timer);
  watcher?.finish(reply);
  watcher = null;
}

function lookChanged() {
  forgetPage();
  try {
    return lastLook.seen.some(({ question, reply }) => JSON.stringify(questions[question.ask](question)) !== reply);
  } catch {
    return true; // Looking again brings the error to aite.
  }
}

function recheck() {
  if (!watcher) return;
  const start = performance.now();
  if (lookChanged()) return stopWatching({ changed: true });
  // On a heavy page, leave most of the time to the page itself.
  const rest = 3 * (performance.now() - start);
  clearTimeout(watcher.timer);
  Object.assign(watcher, { restUntil: performance.now() + rest, soon: false });
  watcher.timer = setTimeout(recheck, RECHECK_MS + 3 * rest);
}

function wakeWatcher() {
  if (!watcher || watcher.soon) return;
  watcher.soon = true;
  clearTimeout(watcher.timer);
  watcher.timer = setTimeout(recheck, watcher.restUntil - performance.now());
}

/** @param {{serial: number, ms: number}} question */
questions.watch = ({ serial, ms }) => {
  if (serial !== lastLook.serial) return { changed: true };
  stopWatching();
  return new Promise((resolve) => {
    const limit = setTimeout(() => watcher?.finish === finish && stopWatching(), ms);
    const finish = (/** @type {object} */ reply) => {
      clearTimeout(limit);
      resolve(reply);
    };
    watcher = { finish, timer: 0, restUntil: 0, soon: false };
    recheck();
  });
};

for (const type of ["input", "change", "focusin", "transitionend", "animationend", "popstate", "hashchange"]) {
  addEventListener(type, wakeWatcher, true);
}
