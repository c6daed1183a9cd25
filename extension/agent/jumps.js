// While the page's time jumps: its animations jump too, and the page is looked at between steps.
/* global activity, askWitness, lastLook, lookChanged, lookOut, messageIn, questions, runningAnimations */
"use strict";

/** The skip that is under way. @type {{serial?: number, lookedAt: number, mustDraw: boolean} | null} */
let skipping = null;

/**
 * @param {number} ms
 * @returns {boolean} whether one has ended
 */
function advanceAnimations(ms) {
  const animations = ms > 0 ? runningAnimations() : [];
  for (const animation of animations) animation.currentTime = Number(animation.currentTime) + ms * animation.playbackRate;
  return animations.some(({ playState }) => playState === "finished");
}

/** @param {NonNullable<typeof skipping>} skip */
function mustStop(skip) {
  if (skip.mustDraw) return true;
  if (activity.mutatedAt < skip.lookedAt) return false;
  skip.lookedAt = performance.now();
  lookOut();
  return skip.serial === lastLook.serial && lookChanged();
}

performance.addEventListener("aite:jumping", (event) => {
  const { ms, always } = messageIn(event);
  if (always || !skipping) advanceAnimations(ms);
  else if (mustStop(skipping)) event.preventDefault();
  else skipping.mustDraw = advanceAnimations(ms);
});

/**
 * @param {{ask: string}} order
 * @returns {Promise<{by?: number}>}
 */
function jump(order) {
  return new Promise((resolve) => {
    if (!askWitness({ ask: "load" })) return resolve({});
    performance.addEventListener("aite:done", (event) => resolve(messageIn(event)), { once: true });
    askWitness(order);
  });
}

/** @param {{ask: string, serial?: number}} question it stops when that look would come out otherwise */
questions.skip = (question) => {
  skipping = { serial: question.serial, lookedAt: -1, mustDraw: false };
  return jump(question).finally(() => (skipping = null));
};

questions.clock = jump;
