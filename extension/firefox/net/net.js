// Firefox's protocol cannot hold what service workers, shared workers and closing pages send. So each request that a
// mock would answer is given a proxy that leads nowhere. One that the protocol does hold never needs its proxy.
"use strict";

// aite-browser writes bridge.js beside its copy of this file.
/** @type {{port: number, token: string}} */
const bridge = Reflect.get(globalThis, "aiteBridge");
/** @type {any} */
const firefox = Reflect.get(globalThis, "browser");

const EVERYWHERE = { urls: ["http://*/*", "https://*/*"] };
// The bridge refuses all that is not its own websocket. The null forbids falling back on no proxy.
const NOWHERE = [{ type: "socks", proxyDNS: true, host: "127.0.0.1", port: bridge.port }, null];
const GIVEN_UP = /ABORT|OFFLINE/;

const socket = new WebSocket(`ws://127.0.0.1:${bridge.port}`);
/** @type {Map<number, (verdict: {barred: boolean, wanted: boolean}) => void>} */
const asked = new Map();
/** The ids of barred requests that were to have an answer, and not to fail. @type {Set<string>} */
const wanted = new Set();
let lastId = 0;

/** @param {{requestId: string, method: string, url: string, tabId: number}} request */
async function route({ requestId, method, url, tabId }) {
  const verdict = await new Promise((resolve) => {
    asked.set(++lastId, resolve);
    socket.send(JSON.stringify({ id: lastId, method, url, in_tab: tabId >= 0 }));
  });
  if (verdict.wanted) wanted.add(requestId);
  else wanted.delete(requestId);
  return verdict.barred ? NOWHERE : undefined;
}

/** @param {{requestId: string, method: string, url: string, error?: string}} request */
function hearEnd({ requestId, method, url, error }) {
  if (wanted.delete(requestId) && error && !GIVEN_UP.test(error)) socket.send(JSON.stringify({ unanswered: `${method} ${url}` }));
}

/** @param {MessageEvent} event */
socket.onmessage = ({ data }) => {
  const { id, ...verdict } = JSON.parse(data);
  asked.get(id)?.(verdict);
  asked.delete(id);
};
socket.onopen = async () => {
  firefox.proxy.onRequest.addListener(route, EVERYWHERE);
  firefox.webRequest.onCompleted.addListener(hearEnd, EVERYWHERE);
  firefox.webRequest.onErrorOccurred.addListener(hearEnd, EVERYWHERE);
  // A call's answer shows that Firefox's own process has the listeners.
  await firefox.runtime.getPlatformInfo();
  socket.send(bridge.token);
};
