// What every command shares: opening and closing a test, waiting, and the checks around an action.
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, type Browser, type BrowserContext, type Page } from "@playwright/test";
import { judgeEffects, type Effect } from "./effects";
import { review, type Claim } from "./owed";
import { followSharedWorkers } from "./shared-workers";
import { slowDown, startClock, type Surroundings, type Use } from "./surroundings";
import { findAll, registerTargets, watchFor, type Target } from "./targets";
import { beside } from "./values";
import { HORIZON, Visit } from "./visit";
import { cameAt } from "./witness";

/** `row` is the place of the test in its table, from 0. `surroundings` are those that the spec gave to `test.use`. */
export type Fixtures = { page: Page; baseURL?: string; row?: number; surroundings?: Use };
export type Setup = Surroundings & {
  timeout: number;
  viewport: { width: number; height: number };
  session?: string;
  passkey?: boolean;
  background?: string[];
  /** The test goes back, to a page that a person would get from the back/forward cache. */
  history?: boolean;
};
export type Waiting = { timeout?: number; now?: boolean };
export type Acting = Waiting & {
  optional?: boolean;
  dialog?: "accept" | "dismiss";
  answer?: string;
  /** What the action caused on a green run. */
  effects?: Effect[];
  /** Its writes may fail. */
  effect?: "any";
  /** What the checks after it say is not there. It may not bring these up, even for a moment. */
  absent?: Target[];
};

export const LOAD_TIMEOUT = 30000;

export class Driver {
  readonly runid = `r${randomBytes(4).toString("hex")}`;
  protected readonly visit = new Visit();
  /** The targets that were not on the page as the last action began, as JSON. */
  protected readonly wereAbsent = new Set<string>();
  protected readonly visitors = new Map<string, BrowserContext>();
  protected owed: Claim[] = [];
  private ownBrowser?: Browser;

  constructor(
    private readonly fixtures: Fixtures,
    protected readonly setup: Setup,
  ) {}

  /** The current tab, for any Playwright call of your own. */
  get page(): Page {
    return this.visit.page;
  }

  /** Runs the steps, then `cleanUp` whatever came of them, and closes what they opened. */
  async run(steps: () => Promise<void>, cleanUp = async () => {}): Promise<void> {
    const given = this.fixtures.page.context();
    await registerTargets();
    this.visit.traffic.background = this.setup.background ?? [];
    try {
      await this.become("main", this.setup.session);
      await steps().then(() => this.finishWork()).catch(async (failure) => {
        this.owed = [];
        this.visit.traffic.open.clear();
        this.visit.strayDialog = undefined;
        await cleanUp().catch(() => {});
        throw failure;
      });
      await cleanUp();
      this.checkDialogs();
      await this.expectSoon("every mock is used", this.allow({}), async () => {
        if (this.visit.network.unused.length) throw new Error(`nothing asked for ${this.visit.network.unused.join(", ")}`);
      });
    } finally {
      for (const context of this.visitors.values()) if (context !== given) await context.close();
      await this.ownBrowser?.close();
    }
  }

  /** For a test that checks requests, which are those of this step and the one before. */
  step(name: string, commands: () => Promise<void>): Promise<void> {
    this.visit.network.step++;
    return test.step(name, commands);
  }

  /** Playwright turns Chromium's back/forward cache off, and only a launch can turn it on. */
  private async browser(): Promise<Browser> {
    const given = this.fixtures.page.context().browser()!;
    if (!this.setup.history || given.browserType().name() !== "chromium") return given;
    const { args = [], ignoreDefaultArgs: ignored = [] } = test.info().project.use.launchOptions ?? {};
    const ignoreDefaultArgs = ignored === true || [...(ignored || []), "--disable-back-forward-cache"];
    return (this.ownBrowser ??= await given.browserType().launch({ args: [...args, "--enable-bfcache"], ignoreDefaultArgs }));
  }

  private async storageOf(name: string, session?: string) {
    if (session) return beside(process.env.SESSIONS_DIR ?? "sessions", `${session}.json`);
    return name === "main" ? this.fixtures.page.context().storageState() : { cookies: [], origins: [] };
  }

  protected async become(name: string, session?: string): Promise<void> {
    const { page, surroundings } = this.fixtures;
    const known = this.visitors.get(name);
    if (known) {
      this.visit.trail.push(this.visit.trail.filter((tab) => tab.context() === known).at(-1)!);
      return;
    }
    const { use, clock, cpu, history } = this.setup;
    const isGiven = name === "main" && !(session || use !== surroundings || clock || cpu || history);
    const context = isGiven ? page.context() : await (await this.browser()).newContext({ storageState: await this.storageOf(name, session), permissions: [], ...use });
    this.visitors.set(name, context);
    // An icon that may not be stored would keep its page out of the cache, or not, as the race went.
    if (history) await context.route("**/favicon.ico", (route) => route.abort());
    await startClock(context, this.setup);
    await this.visit.watch(context);
    if (this.setup.passkey) await context.credentials.install();
    this.visit.trail.push(isGiven ? page : await context.newPage());
    await this.page.setViewportSize(this.setup.viewport);
    await followSharedWorkers(this.visit, this.page);
    await slowDown(this.page, this.setup);
  }

  resolve(address: string): string {
    const base = this.fixtures.baseURL;
    if (/^[a-z][a-z\d+.-]*:\D/i.test(address)) return address;
    if (!base) throw new Error(`${address} is relative, and Playwright has no baseURL`);
    const namesFolder = !/[?#]|\/$|\.html?$|\.php$/i.test(base) && !/^[?#]/.test(address);
    return new URL(address, namesFolder ? `${base}/` : base).href;
  }

  /** Each command has its own limit, so the test's is extended by as much. */
  allow({ timeout = this.setup.timeout }: Waiting): number {
    const info = test.info();
    if (info.timeout) info.setTimeout(info.timeout + timeout);
    return Math.max(timeout, 1);
  }

  private checkDialogs(): void {
    const { strayDialog } = this.visit;
    if (strayDialog !== undefined) throw new Error(`an unannounced dialog opened: ${JSON.stringify(strayDialog)}`);
  }

  private unlessFrozen<T>(timeout: number, work: Promise<T>): Promise<T> {
    return this.visit.unlessFrozen(Math.max(timeout, this.setup.timeout), work);
  }

  /** Tries until `attempt` stops throwing. When the time is up, its last error stands. */
  protected async retry<T>(timeout: number, attempt: () => Promise<T>): Promise<T> {
    const deadline = Date.now() + timeout;
    for (;;) {
      this.checkDialogs();
      try {
        return await this.unlessFrozen(timeout, attempt());
      } catch (error) {
        if (Date.now() >= deadline) throw error;
      }
      await sleep(50);
    }
  }

  protected async expectSoon(what: string, timeout: number, look: () => Promise<unknown>): Promise<void> {
    const problem = await this.retry(timeout, look).then(
      () => undefined,
      (error: Error) => error.message,
    );
    expect(problem, what).toBeUndefined();
  }

  /** Whether the last action's work goes on. */
  protected async isWorking(horizon = HORIZON.judging): Promise<boolean> {
    const { action } = this.visit.traffic;
    if (action.isOver) return false;
    if (await this.unlessFrozen(0, this.visit.isWorking(horizon))) return true;
    action.isOver = horizon === HORIZON.judging;
    return false;
  }

  /** An action's checks stay owed while a write of its own is open. */
  private async reviewOwed(): Promise<void> {
    const { traffic } = this.visit;
    for (const action of new Set(this.owed.map((claim) => claim.action))) {
      if (action.writes.some((write) => traffic.open.has(write))) continue;
      const claims = this.owed.filter((claim) => claim.action === action);
      this.owed = this.owed.filter((claim) => claim.action !== action);
      await review(action, claims, action === traffic.action);
    }
  }

  /** A timer may take away what the last action has just brought, such as a toast's button. */
  private async isFresh(target: Target): Promise<boolean> {
    const [found] = await findAll(this.page, target).catch(() => []);
    return Boolean(found) && ((await cameAt(found)) ?? 0) >= this.visit.traffic.action.began;
  }

  /** Before an action on the page, which is free to cut short what outlasts the wait. */
  protected async awaitTurn(target: Target | null, timeout: number): Promise<void> {
    const { traffic } = this.visit;
    const { ended, isLoading } = traffic.action;
    const deadline = isLoading ? ended + HORIZON.acting : Math.max(Date.now() + this.allow({ timeout }), ended + HORIZON.acting);
    let horizon = isLoading ? 0 : HORIZON.acting;
    while ((await this.isWorking(horizon)) && Date.now() < deadline) {
      if (horizon > 0 && target && (await this.unlessFrozen(0, this.isFresh(target)))) horizon = 0;
    }
    if (isLoading) traffic.noteLongPolls();
    await this.reviewOwed();
  }

  /** Before the page is left, or the world is changed behind it. */
  protected async finishWork(): Promise<void> {
    const { traffic } = this.visit;
    const { ended, isLoading } = traffic.action;
    const unanswered = () => [...traffic.open].find((flight) => flight.action.writes.includes(flight));
    const horizon = isLoading && !this.owed.length ? 0 : HORIZON.judging;
    // What a page asks for as it loads may be a long poll.
    const deadline = isLoading && !unanswered() ? ended + HORIZON.judging : Date.now() + this.allow({ timeout: HORIZON.judging + this.setup.timeout });
    while (((await this.isWorking(horizon)) || unanswered()) && Date.now() < deadline) await sleep(20);
    const write = unanswered();
    if (write) throw new Error(`${write.method} ${write.url} was never answered`);
    await this.reviewOwed();
  }

  private isAbsent(target: Target, timeout: number): Promise<boolean> {
    return this.retry(timeout, async () => {
      if ((await findAll(this.page, target)).length) return false;
      await this.visit.refuseBlank();
      await this.visit.settle();
      return !(await findAll(this.page, target)).length;
    });
  }

  private async checkEffects(expected: Effect[], since: number, timeout: number): Promise<void> {
    const judge = () => judgeEffects(expected, this.visit.effects.slice(since));
    for (const deadline = Date.now() + timeout; judge() && Date.now() < deadline; ) await sleep(20);
    const verdict = judge();
    expect(verdict?.fatal ? verdict.problem : undefined, "the action's effects").toBeUndefined();
  }

  /** Playwright would wait for the load event, which a page from the back/forward cache does not fire. */
  private loaded(page: Page): Promise<void> {
    return this.retry(LOAD_TIMEOUT, async () => {
      if (!page.isClosed() && (await page.evaluate("document.readyState")) !== "complete") throw new Error("the page has not loaded");
    });
  }

  /** Does the action once, then checks its dialog and its effects. One that `leaves` the page lets all its work end first. */
  protected async act(target: Target | null, options: Acting, action: (timeout: number) => Promise<unknown>, leaves = false) {
    const { dialog, answer, effects } = options;
    const timeout = this.allow(options);
    if (!options.now) await (leaves ? this.finishWork() : this.awaitTurn(target, timeout));
    if (target && options.optional && (await this.isAbsent(target, timeout))) {
      test.info().annotations.push({ type: "passed over", description: JSON.stringify(target) });
      return;
    }
    const { page, visit } = this;
    this.wereAbsent.clear();
    for (const absent of options.absent ?? []) {
      if ((await findAll(page, absent)).length) continue;
      this.wereAbsent.add(JSON.stringify(absent));
      await watchFor(page, absent);
    }
    const since = visit.effects.length;
    const begun = visit.traffic.beginAction(options.effect === "any");
    begun.isLoading = leaves;
    visit.actions++;
    visit.announced = dialog && { dialog, answer };
    await this.unlessFrozen(timeout, action(timeout));
    begun.ended = Date.now();
    await this.retry(timeout, async () => {
      if (visit.announced) throw new Error("the announced dialog never opened");
    });
    if (effects?.length) await this.checkEffects(effects, since, timeout);
    await this.unlessFrozen(begun.isLoading ? LOAD_TIMEOUT : timeout, this.loaded(page));
    if (begun.isLoading) begun.ended = Date.now();
    if (page.url().startsWith("chrome-error:")) throw new Error("the page failed to load");
  }
}
