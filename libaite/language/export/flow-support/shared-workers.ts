// Playwright is told nothing of shared workers, so they are followed by Chromium's own protocol.
import type { CDPSession, Page } from "@playwright/test";
import type { Flight } from "./traffic";
import type { Visit } from "./visit";
import { WORKER_SCRIPT } from "./witness";

type Message = { id?: number; method?: string; result?: { result?: { value: unknown } }; params: NetworkEvent };
type NetworkEvent = { requestId: string; type: string; errorText: string; request: { method: string; url: string; postData?: string }; response: { status: number } };

function noteEvent(visit: Visit, flights: Map<string, Flight>, { method, params }: Message): void {
  const flight = flights.get(params.requestId);
  if (method === "Network.requestWillBeSent" && !flight) {
    const { request, type } = params;
    flights.set(params.requestId, visit.begin({ method: request.method, url: request.url, type: type.toLowerCase() }, request.postData));
  } else if (flight && method === "Network.responseReceived") {
    const { status } = params.response;
    visit.end(flight, status >= 400 ? { why: `status ${status}`, at: Date.now() } : undefined);
  } else if (flight && method === "Network.loadingFailed") {
    visit.fail(flight, params.errorText, Date.now());
  }
}

async function follow(visit: Visit, session: CDPSession, targetId: string): Promise<void> {
  const { sessionId } = await session.send("Target.attachToTarget", { targetId });
  const flights = new Map<string, Flight>();
  const replies: ((value: unknown) => void)[] = [];
  const send = (method: string, params = {}) =>
    new Promise((resolve, reject) => {
      const message = JSON.stringify({ id: replies.push(resolve), method, params });
      session.send("Target.sendMessageToTarget", { sessionId, message }).catch(reject);
    });
  session.on("Target.receivedMessageFromTarget", (event) => {
    if (event.sessionId !== sessionId) return;
    const message: Message = JSON.parse(event.message);
    if (message.id) replies[message.id - 1](message.result?.result?.value);
    else if (message.method === "Inspector.workerScriptLoaded") evaluate(WORKER_SCRIPT).catch(() => {});
    // While it is attached, a worker that starts again would wait for the debugger.
    else if (message.method === "Inspector.targetCrashed") session.send("Target.detachFromTarget", { sessionId }).catch(() => {});
    else noteEvent(visit, flights, message);
  });
  const evaluate = (expression: string) => send("Runtime.evaluate", { expression, returnByValue: true });
  visit.sharedWorkers.set(targetId, { evaluate });
  await Promise.all([send("Network.enable"), evaluate(WORKER_SCRIPT)]);
}

/** Those of the page's visitor, for as long as the page is open. */
export async function followSharedWorkers(visit: Visit, page: Page): Promise<void> {
  if (page.context().browser()?.browserType().name() !== "chromium") return;
  const session = await page.context().newCDPSession(page);
  const { browserContextId } = (await session.send("Target.getTargetInfo")).targetInfo;
  session.on("Target.targetCreated", ({ targetInfo }) => {
    if (targetInfo.browserContextId !== browserContextId) return;
    visit.sharedScripts.add(targetInfo.url);
    follow(visit, session, targetInfo.targetId).catch(() => {}); // it may have ended already
  });
  session.on("Target.targetDestroyed", ({ targetId }) => visit.sharedWorkers.delete(targetId));
  await session.send("Target.setDiscoverTargets", { discover: true, filter: [{ type: "shared_worker" }] });
}
