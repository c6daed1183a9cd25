// The agent's line to the witness, which runs in the page's own world.
/* global notify */
/* exported askWitness, messageIn */
"use strict";

/** @type {any} */
let witnessReply;

/** @param {Event} event */
const messageIn = (event) => JSON.parse(/** @type {CustomEvent} */ (event).detail);

/**
 * @param {{ask: string, [field: string]: unknown}} question
 * @returns {any} undefined if it has no answer, or there is no witness
 */
function askWitness(question) {
  witnessReply = undefined;
  performance.dispatchEvent(new CustomEvent("aite:asked", { detail: JSON.stringify(question), cancelable: true }));
  return witnessReply;
}

performance.addEventListener("aite:answered", (event) => (witnessReply = messageIn(event)));
performance.addEventListener("aite:told", (event) => {
  event.preventDefault();
  notify({ witness: messageIn(event) });
});
askWitness({ ask: "hello" });
