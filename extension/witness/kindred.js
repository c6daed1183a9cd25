// Frames of one origin can read each other's clocks and call each other's code. While time jumps in
// one of them, the others are kept in step, and stop the jump when any work of theirs begins.
/* global Notice, answers, apply, dispatch, gatherers, jumpMates, listen, ours, time, worksBegun */
"use strict";

/** Where such frames meet. Null in a frame that cannot reach the top one. */
const meetingPlace = (() => {
  try {
    return top?.performance ?? null;
  } catch {
    return null;
  }
})();

let isLeading = false;
let accountedAt = 0;

/** @param {CustomEvent} event */
function followLead(event) {
  if (isLeading) return;
  answers.keepUp({ jumped: event.detail });
  if (worksBegun !== accountedAt) event.preventDefault();
}

if (meetingPlace) {
  const { removeEventListener } = EventTarget.prototype;
  const join = () => apply(listen, meetingPlace, ["aite:led", followLead]);
  join();
  apply(listen, window, ["pageshow", ours(join)]);
  apply(listen, window, ["pagehide", () => apply(removeEventListener, meetingPlace, ["aite:led", followLead])]);
  jumpMates.keepInStep = () => {
    isLeading = true;
    const areIdle = apply(dispatch, meetingPlace, [new Notice("aite:led", { detail: time.jumped, cancelable: true })]);
    isLeading = false;
    return areIdle;
  };
}

gatherers.push(() => {
  accountedAt = worksBegun;
  return meetingPlace ? {} : { foreign: true };
});
