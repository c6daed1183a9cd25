// One test's visitors and tabs, and what their pages do: requests, dialogs and downloads.
import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, Dialog, Frame, Page, Request, Worker } from "@playwright/test";
import type { Effect } from "./effects";
import { Network } from "./network";
import { locate } from "./targets";
import { briefly, QUIET_MS, refusalIn, Traffic, type Flight, type Sending } from "./traffic";
import { askReport, PAGE_SCRIPT, WORKER_SCRIPT, type Report } from "./witness";

type Realm = { evaluate(expression: string): Promise<unknown> };

/** How long after an action its timers and animations are waited for, before another action and before anything else. */
export const HORIZON = { acting: 2000, judging: 3000 };

export class Visit {
  /** Tabs in the order in which they became current. */
  readonly trail: Page[] = [];
  /** `usedAt` is the action after which a check accepted it. */
  readonly downloads: { name: string; path: string; usedAt?: number }[] = [];
  actions = 0;
  readonly network = new Network();
  readonly traffic = new Traffic();
  readonly sharedWorkers = new Map<string, Realm>();
  /** A shared worker's script is requested by the page, but its end is reported to the worker alone. */
  readonly sharedScripts = new Set<string>();
  navigatedAt = 0;
  readonly effects: Effect[] = [];
  lastDialog?: string;
  strayDialog?: string;
  announced?: { dialog: "accept" | "dismiss"; answer?: string };
  responseBody: () => Promise<string> = () => Promise.reject(new Error("no request has been made"));
  private readonly flights = new WeakMap<Request, Flight>();
  /** The address at which each frame got only a part of its document. */
  private readonly cutOff = new WeakMap<Frame, string>();

  get page(): Page {
    const context = this.trail.at(-1)!.context();
    const open = this.trail.filter((page) => page.context() === context && !page.isClosed());
    return open.at(-1) ?? this.trail.at(-1)!;
  }

  async watch(context: BrowserContext): Promise<void> {
    await this.network.watch(context);
    await context.addInitScript(PAGE_SCRIPT);
    context.on("serviceworker", (worker) => this.watchWorker(worker));
    context.on("request", (request) => request.serviceWorker() && this.noteRequest(request));
    context.on("response", (response) => response.request().resourceType() === "fetch" && this.noteEnd(response.request()));
    context.on("requestfinished", (request) => this.noteEnd(request));
    context.on("requestfailed", (request) => this.noteEnd(request));
    context.pages().forEach((page) => this.watchTab(page));
    context.on("page", (page) => {
      this.effects.push({ kind: "tab" });
      this.watchTab(page);
    });
    context.on("dialog", (dialog) => this.answer(dialog));
  }

  private watchTab(page: Page): void {
    page.on("request", (request) => this.noteRequest(request, page));
    page.on("worker", (worker) => this.watchWorker(worker));
    page.on("close", () => this.forget((flight) => flight.page === page));
    page.on("framenavigated", (frame) => {
      this.effects.push({ kind: "navigation", url: frame.url() });
      if (frame === page.mainFrame()) this.navigatedAt = Date.now();
    });
    page.on("domcontentloaded", () => this.forget((flight) => flight.page === page && flight.isLeft));
    page.on("download", async (download) => {
      this.effects.push({ kind: "download" });
      const path = await download.path().catch(() => null);
      if (path) this.downloads.push({ name: download.suggestedFilename(), path });
    });
  }

  private watchWorker(worker: Worker): void {
    worker.evaluate(WORKER_SCRIPT).catch(() => {}); // it may have ended already
  }

  /** Requests of a page that has been left never report their end. */
  private forget(isGone: (flight: Flight) => unknown): void {
    for (const flight of this.traffic.open) if (isGone(flight)) this.traffic.open.delete(flight);
  }

  begin(sent: Sending, body: unknown): Flight {
    const flight = this.traffic.begin(sent, body, this.trail.length ? this.page.url() : sent.url);
    if (flight.effect) this.effects.push(flight.effect);
    return flight;
  }

  end(flight: Flight, refusal?: Flight["refusal"]): void {
    this.traffic.open.delete(flight);
    if (!flight.effect || flight.effect.ok !== undefined) return;
    flight.effect.ok = !refusal;
    flight.refusal = refusal;
  }

  fail(flight: Flight, why: string, at: number): void {
    if (this.traffic.isCancelled(flight, why)) this.traffic.open.delete(flight);
    else this.end(flight, { why, at });
  }

  private noteRequest(request: Request, page?: Page): void {
    const isLoad = page && request.isNavigationRequest() && request.frame() === page.mainFrame();
    for (const earlier of isLoad ? this.traffic.open : []) earlier.isLeft ||= earlier.page === page;
    const flight = this.begin({ method: request.method(), url: request.url(), type: request.resourceType(), page }, request.postData());
    this.flights.set(request, flight);
    if (isLoad) flight.action.isLoading = true;
    if (flight.effect) this.noteAnswer(request, flight).catch(() => {}); // its tab may close
  }

  private async noteAnswer(request: Request, flight: Flight): Promise<void> {
    const response = await request.response();
    flight.sentAt = request.timing().startTime || flight.sentAt;
    if (response) this.end(flight, await refusalIn(request, response));
    else this.fail(flight, request.failure()?.errorText ?? "", flight.sentAt);
    const isMocked = this.network.mocked.has(request);
    if (flight.refusal) flight.refusal.isStaged = isMocked || this.network.isOffline;
    if (isMocked) flight.effect!.ok = true;
  }

  private noteEnd(request: Request): void {
    const flight = this.flights.get(request);
    if (flight && !flight.effect) this.end(flight);
    const isCutOff = /INCOMPLETE|MISMATCH/.test(request.failure()?.errorText ?? "");
    if (isCutOff && flight?.page && request.isNavigationRequest()) this.cutOff.set(request.frame(), request.url());
  }

  private async answer(dialog: Dialog): Promise<void> {
    const announced = this.announced;
    this.announced = undefined;
    this.lastDialog = dialog.message();
    if (!announced) this.strayDialog = dialog.message();
    await (announced?.dialog === "accept" ? dialog.accept(announced.answer ?? dialog.defaultValue()) : dialog.dismiss());
  }

  /** Of the current tab, its frames and the visitor's workers, after a frame in which to hear of a transition's end. */
  private async report(horizon: number): Promise<Report> {
    const { page } = this;
    const { began, ended } = this.traffic.action;
    const question = askReport({ from: began, until: ended + horizon });
    const others: Realm[] = [...page.frames().slice(1).filter((frame) => frame.url()), ...page.workers(), ...page.context().serviceWorkers(), ...this.sharedWorkers.values()];
    // None of these need answer: a tab that draws nothing, a frame that is loading, a worker that is stopped.
    await briefly(page.evaluate("new Promise(requestAnimationFrame)"));
    const own = page.evaluate(question).catch(() => ({ isBusy: !page.isClosed(), changedAt: Date.now() }));
    const reports = (await Promise.all([own, ...others.map((each) => briefly(each.evaluate(question)))])).filter(Boolean) as Report[];
    this.forget(({ url }) => this.sharedScripts.has(url));
    return { isBusy: reports.some(({ isBusy }) => isBusy), changedAt: Math.max(0, ...reports.map(({ changedAt }) => changedAt)) };
  }

  /** Whether the last action has requests open, or timers within the horizon. It takes two looks, as work may be passing between threads. */
  async isWorking(horizon: number): Promise<boolean> {
    const { traffic } = this;
    for (let looks = 0; looks < 2; looks++) {
      const wasAsking = traffic.awaited().length > 0;
      const { isBusy } = await this.report(horizon);
      if (wasAsking || isBusy || traffic.awaited().length) return true;
    }
    return false;
  }

  /** Throws unless the page is loaded, with no request in flight and no change for a moment. */
  async settle(): Promise<void> {
    const { page, traffic } = this;
    const open = () => [...traffic.open].find((flight) => (flight.page ? flight.page === page : flight.action === traffic.action));
    let before = await this.report(HORIZON.judging);
    while (before.isBusy && Date.now() < traffic.action.ended + HORIZON.judging) before = await this.report(HORIZON.judging);
    const earlier = open();
    await sleep(QUIET_MS);
    const after = await this.report(HORIZON.judging);
    const request = earlier ?? open();
    if (request) throw new Error(`the page has not settled: it is waiting for ${request.url}`);
    if (page.frames().some((frame) => this.cutOff.get(frame) === frame.url())) throw new Error("a document was cut off");
    if (page.frames().length === 1 && (await locate(page, { css: "*" }, "frames").and(page.locator("iframe, frame")).count())) {
      throw new Error("Playwright cannot look in the frames of a page from the back/forward cache");
    }
    const isLoaded = await page.evaluate(() => document.readyState === "complete");
    if (!isLoaded || after.isBusy || after.changedAt > before.changedAt) throw new Error("the page has not settled: it is still changing");
  }

  /** Nothing is absent from a tab that has no page yet. */
  async refuseBlank(): Promise<void> {
    if (await this.page.evaluate(() => location.href === "about:blank" && !document.body?.firstChild)) {
      throw new Error("the page has not settled: the tab is still blank");
    }
  }

  /** Fails if the tab leaves a question unanswered for `limit` during `work`. One that is loading answers none. */
  async unlessFrozen<T>(limit: number, work: Promise<T>): Promise<T> {
    let isOver = false;
    const isLoading = () => [...this.traffic.open].some(({ type }) => type === "document");
    const watch = async (): Promise<T> => {
      while (!(await sleep(100), isOver)) {
        const [askedAt, wasLoading] = [Date.now(), isLoading()];
        const isSilent = await Promise.race([this.page.evaluate("false").catch(() => false), sleep(limit, true, { ref: false })]);
        if (isSilent && !wasLoading && !isLoading() && this.navigatedAt < askedAt) throw new Error(`the page is frozen: it has not answered for ${limit} ms`);
      }
      return work;
    };
    return Promise.race([work, watch()]).finally(() => (isOver = true));
  }
}
