// One test's visitors and tabs, and what their pages do: requests, dialogs and downloads.
import type { BrowserContext, Dialog, Frame, Page, Request } from "@playwright/test";
import type { Effect } from "./effects";
import { Network } from "./network";

const QUIET_MS = 500;

const addressOf = (request: Request) => `${request.url()} ${request.postData()}`;

/** Closed shadow roots are opened, or a check for absence would pass without looking in them. */
function openShadowRoots() {
  const attach = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) {
    return attach.call(this, { ...options, mode: "open" });
  };
}

/** The selector engine asks for the role and states that a custom element has in no attribute. */
function tellInternals() {
  const attach = HTMLElement.prototype.attachInternals;
  HTMLElement.prototype.attachInternals = function () {
    const internals = attach.call(this);
    const states = ["Label", "Checked", "Pressed", "Disabled", "Selected", "Expanded", "ValueNow"];
    const told = () => Object.fromEntries([["role", internals.role], ...states.map((name) => [`aria-${name.toLowerCase()}`, Reflect.get(internals, `aria${name}`)])]);
    this.addEventListener("aite:asked", () => this.dispatchEvent(new CustomEvent("aite:internals", { detail: JSON.stringify(told()) })));
    return internals;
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

/** Counts the timeouts that fall due within 3 s of a person's last input. */
function countTimeouts() {
  const pending = new Set<unknown>();
  const { setTimeout: start, clearTimeout: stop } = window;
  let horizon = 0;
  Reflect.set(globalThis, Symbol.for("timeouts"), pending);
  for (const type of ["pointerup", "keyup", "input"]) addEventListener(type, () => (horizon = performance.now() + 3000), true);
  Reflect.set(globalThis, "setTimeout", (callback: TimerHandler, ms = 0, ...rest: unknown[]) => {
    const id = start(callback, ms, ...rest);
    if (performance.now() + ms >= horizon) return id;
    pending.add(id);
    start(() => pending.delete(id), ms);
    return id;
  });
  Reflect.set(globalThis, "clearTimeout", (id: number) => void (pending.delete(id), stop(id)));
}

function staysUnchanged(ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => resolve(false));
    observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    const own = setTimeout(() => {
      observer.disconnect();
      const pending: Set<unknown> | undefined = Reflect.get(globalThis, Symbol.for("timeouts"));
      pending?.delete(own);
      const isBrief = ({ playState, effect }: Animation) => playState === "running" && Number(effect?.getComputedTiming().endTime) <= 3000;
      resolve(document.readyState === "complete" && !pending?.size && !document.getAnimations().some(isBrief));
    }, ms);
  });
}

export class Visit {
  /** Tabs in the order in which they became current. */
  readonly trail: Page[] = [];
  /** `usedAt` is the action after which a check accepted it. */
  readonly downloads: { name: string; path: string; usedAt?: number }[] = [];
  actions = 0;
  readonly network = new Network();
  /** Parts of addresses that are never waited for. */
  background: string[] = [];
  readonly effects: Effect[] = [];
  lastDialog?: string;
  strayDialog?: string;
  announced?: { dialog: "accept" | "dismiss"; answer?: string };
  responseBody: () => Promise<string> = () => Promise.reject(new Error("no request has been made"));
  private readonly writes = new WeakMap<Request, Effect>();
  private readonly inFlight = new Map<Request, Page>();
  /** The address at which each frame got only a part of its document. */
  private readonly cutOff = new WeakMap<Frame, string>();
  private readonly sentBeforeLoad = new WeakSet<Request>();
  /** How often each request was sent since the last action. The third of a kind is polling. */
  readonly asked = new Map<string, number>();

  get page(): Page {
    const context = this.trail.at(-1)!.context();
    const open = this.trail.filter((page) => page.context() === context && !page.isClosed());
    return open.at(-1) ?? this.trail.at(-1)!;
  }

  async watch(context: BrowserContext): Promise<void> {
    await this.network.watch(context);
    for (const script of [openShadowRoots, tellInternals, listSharedWorkers, countTimeouts]) await context.addInitScript(script);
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
    page.on("requestfailed", (request) => this.noteFailure(request));
    page.on("domcontentloaded", () => this.forgetEarlierDocument(page));
    page.on("framenavigated", (frame) => this.effects.push({ kind: "navigation", url: frame.url() }));
    page.on("download", async (download) => {
      this.effects.push({ kind: "download" });
      const path = await download.path().catch(() => null);
      if (path) this.downloads.push({ name: download.suggestedFilename(), path });
    });
  }

  private noteFailure(request: Request): void {
    this.inFlight.delete(request);
    const isCutOff = /INCOMPLETE|MISMATCH/.test(request.failure()?.errorText ?? "");
    if (isCutOff && request.isNavigationRequest()) this.cutOff.set(request.frame(), request.url());
  }

  /** Requests of a page that has been left never report their end. */
  private forgetEarlierDocument(page: Page): void {
    for (const [request, owner] of this.inFlight) {
      if (owner === page && this.sentBeforeLoad.has(request)) this.inFlight.delete(request);
    }
  }

  private noteRequest(page: Page, request: Request): void {
    const address = addressOf(request);
    const times = (this.asked.get(address) ?? 0) + 1;
    this.asked.set(address, times);
    if (request.isNavigationRequest() && request.frame() === page.mainFrame()) {
      for (const earlier of this.inFlight.keys()) this.sentBeforeLoad.add(earlier);
    }
    const isStreamOrPoll = times > 2 || ["eventsource", "websocket", "media", "ping"].includes(request.resourceType());
    if (!isStreamOrPoll && !this.background.some((part) => request.url().includes(part))) this.inFlight.set(request, page);
    if (["GET", "HEAD", "OPTIONS"].includes(request.method())) return;
    const write: Effect = { kind: "write", method: request.method(), url: request.url() };
    this.effects.push(write);
    this.writes.set(request, write);
    request.response().then(
      (response) => (write.ok = this.network.mocked.has(request) || (response !== null && response.status() < 400)),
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

  /** Whether the current tab awaits data that it asked for since the last action. */
  get isFetching(): boolean {
    return [...this.inFlight].some(([request, owner]) => owner === this.page && /fetch|xhr/.test(request.resourceType()) && this.asked.has(addressOf(request)));
  }

  /** The writes that have yet to be answered, among the effects from that place on. */
  openWrites(since: number): Effect[] {
    const recent = this.effects.slice(since);
    return [...this.inFlight.keys()].flatMap((request) => this.writes.get(request) ?? []).filter((write) => write.ok === undefined && recent.includes(write));
  }

  /** Throws unless the page is loaded, with no request in flight and no change for a moment. */
  async settle(): Promise<void> {
    const endless: string[] = await this.page.evaluate(() => Reflect.get(globalThis, Symbol.for("shared workers")) ?? []);
    const busy = () => [...this.inFlight].find(([request, owner]) => owner === this.page && !endless.includes(request.url()))?.[0];
    const before = busy();
    const still = await this.page.evaluate(staysUnchanged, QUIET_MS);
    const request = before ?? busy();
    if (request) throw new Error(`the page has not settled: it is waiting for ${request.url()}`);
    if (this.page.frames().some((frame) => this.cutOff.get(frame) === frame.url())) throw new Error("a document was cut off");
    if (!still) throw new Error("the page has not settled: it is still changing");
  }
}
