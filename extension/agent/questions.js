// The page agent's one entry point. Its files are classic scripts that share an isolated world.
/* global forgetPage, stopWatching, withDescription */
/* exported addToLook, answer, lastLook, questions */
"use strict";

/** @typedef {{ask: string, look?: number, [field: string]: any}} Question */

/**
 * What aite can ask, by name. Each file adds its own.
 * @type {Record<string, (question: any) => any>}
 */
const questions = {};

/** The questions of aite's latest look at this frame, which `watch` asks again. */
const lastLook = { serial: 0, seen: /** @type {{question: Question, reply: string}[]} */ ([]) };

/**
 * Makes `watch` fire once the question, which must change nothing, has another reply.
 * @param {number | undefined} serial
 * @param {Question} question
 * @param {object} reply
 */
function addToLook(serial, question, reply) {
  if (!serial) return;
  if (serial !== lastLook.serial) Object.assign(lastLook, { serial, seen: [] });
  lastLook.seen.push({ question, reply: JSON.stringify(reply) });
}

/**
 * A question with a `look` joins that look, unless its answer takes time. A `rider` is another
 * question, which is answered first. Those `ahead` are answered straight after it.
 * @param {Question} question
 * @returns {object | Promise<object>}
 */
function answer({ rider, ahead = [], ...question }) {
  stopWatching();
  forgetPage();
  const ridden = rider && questions[rider.ask](rider);
  const complete = (/** @type {object} */ reply) => {
    const answers = answersAhead(ahead, reply, question.look);
    return ridden || answers.length ? { ...reply, rider: ridden, ahead: answers } : reply;
  };
  const reply = replyTo(question);
  return reply instanceof Promise ? reply.then(complete) : complete(reply);
}

/**
 * Nothing is answered after a search that has not just one match, or while work is left: aite will
 * then ask something else. The `handle` "match" stands for that match.
 * @param {Question[]} list
 * @param {{items?: unknown[]}} carried the reply to the question that carries them
 * @param {number} [serial]
 * @returns {{question: Question, reply: object}[]}
 */
function answersAhead(list, carried, serial) {
  const { items } = carried;
  if (!list.length || "unsettled" in carried || (items && (items.length !== 1 || typeof items[0] !== "number"))) return [];
  const answers = [];
  for (const { ahead = [], ...question } of list) {
    if (question.handle === "match") question.handle = items?.[0];
    question.look = question.look ? serial : 0;
    const reply = replyTo(question);
    answers.push({ question, reply }, ...answersAhead(ahead, reply, question.look));
  }
  return answers;
}

/**
 * @param {Question} question
 * @returns {any}
 */
function replyTo(question) {
  const reply = questions[question.ask](question);
  if (!(reply instanceof Promise)) addToLook(question.look, question, reply);
  return question.describe ? withDescription(/** @type {{items?: unknown[]}} */ (reply)) : reply;
}
