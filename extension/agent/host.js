// Every chrome.* call of the agent, so that it also runs where there is no extension.
/* global questions */
/* exported closedRootOf, hosting, notify */
"use strict";

const extensionDom = globalThis.chrome?.dom;
/** What another browser does in its own way. */
const hosting = {
  /** @type {(element: Element) => ShadowRoot | null} */
  closedRootOf: () => null,
  /** Where hit testing stops at an image with a map. @type {(image: Element, x: number, y: number) => Element | null} */
  areaAt: () => null,
  /** How long after a request begins aite may still not have heard of it. */
  requestsAreToldAfterMs: 0,
};
/** @type {chrome.runtime.Port | null} */
let bridgePort = null;

/**
 * @param {Element} element
 * @returns {ShadowRoot | null}
 */
function closedRootOf(element) {
  if (!extensionDom || !(element instanceof HTMLElement)) return hosting.closedRootOf(element);
  return extensionDom.openOrClosedShadowRoot(element) ?? null;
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
