// Every chrome.* call of the agent, so that it also runs where there is no extension.
/* global questions */
/* exported areRootsWitnessed, closedRootOf, hosting, notify */
"use strict";

const extensionDom = globalThis.chrome?.dom;
/** What another browser does in its own way. */
const hosting = {
  /** Where hit testing stops at an image with a map. @type {(image: Element, x: number, y: number) => Element | null} */
  areaAt: () => null,
};
/** @type {chrome.runtime.Port | null} */
let bridgePort = null;
/** The closed roots that the witness has seen a script make. @type {WeakMap<Element, ShadowRoot>} */
const witnessedRoots = new WeakMap();
/** @type {boolean | undefined} */
let hasRootsWitness;
/** Elements that had none once they were parsed. Asking the extension is slow. @type {WeakSet<Element>} */
const foundRootless = new WeakSet();

/** @returns {boolean} whether there is a witness */
function followClosedRoots() {
  performance.addEventListener("aite:closed root", (event) => {
    const root = /** @type {FocusEvent} */ (event).relatedTarget;
    if (root instanceof ShadowRoot) witnessedRoots.set(root.host, root);
  });
  return !performance.dispatchEvent(new Event("aite:asked for roots", { cancelable: true }));
}

function areRootsWitnessed() {
  return (hasRootsWitness ??= followClosedRoots());
}

/**
 * @param {Element} element
 * @returns {ShadowRoot | null}
 */
function closedRootOf(element) {
  if (!(element instanceof HTMLElement)) return null;
  const isWitnessed = areRootsWitnessed();
  if (!extensionDom || foundRootless.has(element)) return witnessedRoots.get(element) ?? null;
  const root = extensionDom.openOrClosedShadowRoot(element) ?? null;
  if (!root && isWitnessed && document.readyState !== "loading") foundRootless.add(element);
  return root;
}

/**
 * Tells aite something at once, in order with the page's own protocol events.
 * @param {object} message
 */
function notify(message) {
  /** @type {any} */ (globalThis).aiteNotice?.(JSON.stringify(message));
}

/** @param {string} name */
function connectToBridge(name) {
  const port = chrome.runtime.connect({ name });
  bridgePort = port;
  port.onMessage.addListener(async ({ id, question }) => {
    const result = await questions[question.ask](question);
    if (bridgePort === port) port.postMessage({ id, result });
  });
  // Connecting again wakes a worker that was stopped.
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError;
    bridgePort = null;
    setTimeout(() => bridgePort ?? connectToBridge(name), 100);
  });
}

/** @param {{name: string}} question */
questions.introduce = ({ name }) => {
  bridgePort?.disconnect();
  connectToBridge(name);
  return {};
};
