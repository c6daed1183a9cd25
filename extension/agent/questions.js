// The page agent's one entry point. Its files are classic scripts that share an isolated world.
/* global forgetPage, stopWatching, withDescription */
/* exported addToLook, answer, lastLook, questions */
"use strict";

/** @typedef {{ask: string, look?: number, [field: string]: any}} Question */

/**
 * What aite can ask, by name. Each file adds its own.
 * @type {Record<string, (question: any) => object | Promise<object>>}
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
 * question, which is answered first.
 * @param {Question} question
 * @returns {object | Promise<object>}
 */
function answer({ rider, ...question }) {
  stopWatching();
  forgetPage();
  if (!rider) return replyTo(question);
  const ridden = questions[rider.ask](rider);
  return Promise.resolve(replyTo(question)).then((reply) => ({ ...reply, rider: ridden }));
}

/**
 * @param {Question} question
 * @returns {object | Promise<object>}
 */
function replyTo(question) {
  const reply = questions[question.ask](question);
  if (!(reply instanceof Promise)) addToLook(question.look, question, reply);
  return question.describe ? withDescription(/** @type {{items?: unknown[]}} */ (reply)) : reply;
}
