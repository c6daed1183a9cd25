// One test's visitors and tabs, and what their pages do: requests, dialogs and downloads.
import type { BrowserContext, Dialog, Page, Request } from "@playwright/test";
import type { Effect } from "./effects";

const QUIET_MS = 500;

/** Closed shadow roots are opened, or a check for absence would pass without looking in them. */
function openShadowRoots() {
  const attach = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) {
    return attach.call(this, { ...options, mode: "open" });
  };
}

/** A shared worker's script is requested by the page, but its end is reported to the worker alone. */
function listSharedWorkers() {
  const scripts: string[] = [];
  Reflect.set(globalThis, Symbol.for("shared workers"), scripts);
  globalThis.SharedWorker &&= new Proxy(SharedWorker, {
    construct(target, args) {
      scripts.push(new URL(args[0], document.baseURI).href);
      return Reflect.construct(target, args);
    },
  });
}

function staysUnchanged(ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => resolve(false));
    observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    setTimeout(() => {
      observer.disconnect();
      resolve(document.readyState === "complete");
    }, ms);
  });
}

export class Visit {
  /** Tabs in the order in which they became current. */
  readonly trail: Page[] = [];
  readonly downloads: { name: string; path: string }[] = [];
  readonly effects: Effect[] = [];
  lastDialog?: string;
  strayDialog?: string;
  announced?: { dialog: "accept" | "dismiss"; answer?: string };
  responseBody: () => Promise<string> = () => Promise.reject(new Error("no request has been made"));
  private readonly inFlight = new Map<Request, Page>();
  private readonly sentBeforeLoad = new WeakSet<Request>();
  /** How often each request was sent since the last action. The third of a kind is polling. */
  readonly asked = new Map<string, number>();

  get page(): Page {
    const context = this.trail.at(-1)!.context();
    const open = this.trail.filter((page) => page.context() === context && !page.isClosed());
    return open.at(-1) ?? this.trail.at(-1)!;
  }

  async watch(context: BrowserContext): Promise<void> {
    await context.addInitScript(openShadowRoots);
    await context.addInitScript(listSharedWorkers);
    context.pages().forEach((page) => this.watchTab(page));
    context.on("page", (page) => {
      this.effects.push({ kind: "tab" });
      this.watchTab(page);
    });
    context.on("dialog", (dialog) => this.answer(dialog));
  }

  private watchTab(page: Page): void {
    page.on("request", (request) => this.noteRequest(page, request));
    page.on("requestfinished", (request) => this.inFlight.delete(request));
    page.on("requestfailed", (request) => this.inFlight.delete(request));
    page.on("domcontentloaded", () => this.forgetEarlierDocument(page));
    page.on("framenavigated", (frame) => this.effects.push({ kind: "navigation", url: frame.url() }));
    page.on("download", async (download) => {
      this.effects.push({ kind: "download" });
      const path = await download.path().catch(() => null);
      if (path) this.downloads.push({ name: download.suggestedFilename(), path });
    });
  }

  /** Requests of a page that has been left never report their end. */
  private forgetEarlierDocument(page: Page): void {
    for (const [request, owner] of this.inFlight) {
      if (owner === page && this.sentBeforeLoad.has(request)) this.inFlight.delete(request);
    }
  }

  private noteRequest(page: Page, request: Request): void {
    const address = `${request.url()} ${request.postData()}`;
    const times = (this.asked.get(address) ?? 0) + 1;
    this.asked.set(address, times);
    if (request.isNavigationRequest() && request.frame() === page.mainFrame()) {
      for (const earlier of this.inFlight.keys()) this.sentBeforeLoad.add(earlier);
    }
    const isStreamOrPoll = times > 2 || ["eventsource", "websocket", "media", "ping"].includes(request.resourceType());
    if (!isStreamOrPoll) this.inFlight.set(request, page);
    if (["GET", "HEAD", "OPTIONS"].includes(request.method())) return;
    const write: Effect = { kind: "write", method: request.method(), url: request.url() };
    this.effects.push(write);
    request.response().then(
      (response) => (write.ok = response !== null && response.status() < 400),
      () => {},
    );
  }

  private async answer(dialog: Dialog): Promise<void> {
    const announced = this.announced;
    this.announced = undefined;
    this.lastDialog = dialog.message();
    if (!announced) this.strayDialog = dialog.message();
    await (announced?.dialog === "accept" ? dialog.accept(announced.answer ?? dialog.defaultValue()) : dialog.dismiss());
  }

  /** Throws unless the page is loaded, with no request in flight and no change for a moment. */
  async settle(): Promise<void> {
    const endless: string[] = await this.page.evaluate(() => Reflect.get(globalThis, Symbol.for("shared workers")) ?? []);
    const busy = () => [...this.inFlight].find(([request, owner]) => owner === this.page && !endless.includes(request.url()))?.[0];
    const before = busy();
    const still = await this.page.evaluate(staysUnchanged, QUIET_MS);
    const request = before ?? busy();
    if (request) throw new Error(`the page has not settled: it is waiting for ${request.url()}`);
    if (!still) throw new Error("the page has not settled: it is still changing");
  }
}
