// Moving the page's time on, as aite orders: over idle time, or by a `clock` command.
/* global answers, beginnings, firstDue, isPage, moveTime, ours, pageNow, rescheduleAll, say, soon, stamp, time, timers */
/* exported jumpMates */
"use strict";

/** A timer that sets itself again at once would never let a jump end. */
const MOST_FIRED_IN_A_JUMP = 200000;

/** See kindred.js. A worker has none. */
const jumpMates = {
  /** Brings their time up to this one's. @returns {boolean} whether they have stayed idle */
  keepInStep: () => true,
};

/**
 * Each timer that falls due fires in a task of its own, in its turn, and sees its own time.
 * @param {object} jump
 * @param {number} jump.ms
 * @param {boolean} jump.withFrames
 * @param {(ms: number) => boolean} jump.mayGoOn asked before each step
 * @param {() => unknown} [jump.moved] called when the time has moved, before anything fires
 * @param {Partial<Thread>} [jump.news] for the threads of what fires
 */
function stepThrough({ ms, withFrames, mayGoOn, moved, news }) {
  const goal = time.ahead + ms;
  const by = pageNow() + ms;
  const from = time.ahead;
  let fired = 0;
  const finish = () => {
    rescheduleAll();
    say("aite:done", { by: time.ahead - from });
  };
  const step = () => {
    const timer = fired++ < MOST_FIRED_IN_A_JUMP ? firstDue(by, withFrames) : null;
    const stride = Math.min(timer ? Math.max(timer.due - pageNow(), 0) : Infinity, goal - time.ahead);
    if (!mayGoOn(stride)) return finish();
    moveTime(stride);
    moved?.();
    if (!timer) return finish();
    soon(step);
    try {
      timer.fire(news);
    } catch (error) {
      reportError(error);
    }
  };
  soon(step);
}

/**
 * Skips up to `ms`, for as long as nothing begins but timers, the loop lives, and the agent agrees.
 * @param {{ms: number, since: number, loop?: number}} question `since` is an account's `beginnings`
 */
answers.skip = ({ ms, since, loop }) => {
  const by = pageNow() + ms;
  const isWanted = () => (loop ? [...timers].some(({ work }) => work.thread.loop?.id === loop) : true) && pageNow() < by;
  const mayGoOn = (/** @type {number} */ stride) => beginnings === since && isWanted() && jumpMates.keepInStep() && !say("aite:jumping", { ms: stride });
  stepThrough({ ms, withFrames: true, mayGoOn, moved: jumpMates.keepInStep });
};

/** A worker that serves two tabs is asked twice. */
let clockedTo = NaN;

/** @param {{ms: number, to: number}} question what fires is the command's doing */
answers.clock = ({ ms, to }) => {
  if (to === clockedTo && !isPage) return void say("aite:done", {});
  clockedTo = to;
  say("aite:jumping", { ms, always: true });
  stepThrough({ ms, withFrames: false, mayGoOn: () => true, news: { by: "input", at: stamp(), reach: 0, heirOf: undefined } });
};

/** A page in the back/forward cache has slept through the jumps since, so they bring nothing of its own nearer. */
let hasSlept = false;
addEventListener("pageshow", ours((/** @type {PageTransitionEvent} */ { persisted }) => (hasSlept = persisted)));

/** @param {{jumped: number}} question */
answers.keepUp = ({ jumped }) => {
  const ms = jumped - time.jumped;
  if (ms > 0.5) {
    say("aite:jumping", { ms: hasSlept ? 0 : ms, always: true });
    moveTime(ms);
    for (const timer of hasSlept ? timers : []) timer.work.due = timer.due += ms;
    rescheduleAll();
  }
  hasSlept = false;
};

/** A worker has no agent to ask for its account. Messages that are already queued are heard first. @param {{jumped: number}} question */
answers.work = (question) => {
  answers.keepUp(question);
  soon(() => soon(() => say("aite:done", answers.account({}) ?? {})));
};
