// What every command shares: opening and closing a test, waiting, and the checks around an action.
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, type BrowserContext, type Page } from "@playwright/test";
import { judgeEffects, type Effect } from "./effects";
import { slowDown, startClock, type Surroundings } from "./surroundings";
import { findAll, registerTargets, type Target } from "./targets";
import { beside } from "./values";
import { Visit } from "./visit";

/** `row` is the place of the test in its table, from 0. */
export type Fixtures = { page: Page; baseURL?: string; row?: number };
export type Setup = Surroundings & {
  timeout: number;
  viewport: { width: number; height: number };
  session?: string;
  passkey?: boolean;
  background?: string[];
};
export type Waiting = { timeout?: number; now?: boolean };
export type Acting = Waiting & {
  optional?: boolean;
  dialog?: "accept" | "dismiss";
  answer?: string;
  /** What the action caused on a green run. */
  effects?: Effect[];
  /** What the checks after it say is not there. It may not bring these up, even for a moment. */
  absent?: Target[];
};

export const LOAD_TIMEOUT = 30000;
/** A request that takes longer may be a long poll. */
const REQUEST_TIMEOUT = 3000;
/** A control that is meant to be used while a request is under way. */
const INTERRUPTS = /"(text|name|label)(Contains)?":"(cancel|stop|abort|undo|pause|skip)/i;

export class Driver {
  readonly runid = `r${randomBytes(4).toString("hex")}`;
  protected readonly visit = new Visit();
  /** The targets that were not on the page as the last action began, as JSON. */
  protected readonly wereAbsent = new Set<string>();
  protected readonly visitors = new Map<string, BrowserContext>();
  /** Where the last action's effects begin. */
  private since = 0;
  /** The checks that passed while `writes` had no answer. */
  private owed: { writes: Effect[]; isCount: boolean; check: () => Promise<void> }[] = [];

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
    this.visit.background = this.setup.background ?? [];
    try {
      await this.become("main", this.setup.session);
      await steps().then(() => this.finishRequests()).catch(async (failure) => {
        this.owed = [];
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
    }
  }

  /** For a test that checks requests, which are those of this step and the one before. */
  step(name: string, commands: () => Promise<void>): Promise<void> {
    this.visit.network.step++;
    return test.step(name, commands);
  }

  protected async become(name: string, session?: string): Promise<void> {
    const { page } = this.fixtures;
    const known = this.visitors.get(name);
    if (known) {
      this.visit.trail.push(this.visit.trail.filter((tab) => tab.context() === known).at(-1)!);
      return;
    }
    const { use, clock, cpu } = this.setup;
    const isGiven = name === "main" && !(session || use || clock || cpu);
    const storageState = session ? beside(process.env.SESSIONS_DIR ?? "sessions", `${session}.json`) : { cookies: [], origins: [] };
    const context = isGiven ? page.context() : await page.context().browser()!.newContext({ storageState, permissions: [], ...use });
    this.visitors.set(name, context);
    await startClock(context, this.setup);
    await this.visit.watch(context);
    if (this.setup.passkey) await context.credentials.install();
    this.visit.trail.push(isGiven ? page : await context.newPage());
    await this.page.setViewportSize(this.setup.viewport);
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

  /** Tries until `attempt` stops throwing. When the time is up, its last error stands. */
  protected async retry<T>(timeout: number, attempt: () => Promise<T>): Promise<T> {
    const deadline = Date.now() + timeout;
    for (;;) {
      this.checkDialogs();
      try {
        return await attempt();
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

  /** A page may show success at once, and take it back when the server refuses. Any answer may change a count. */
  protected owe(isCount: boolean, check: () => Promise<void>): void {
    this.owed.push({ writes: this.visit.openWrites(this.since), isCount, check });
  }

  private async finishRequests(): Promise<void> {
    const deadline = Date.now() + this.allow({ timeout: REQUEST_TIMEOUT });
    while ((this.visit.isFetching || this.visit.openWrites(this.since).length) && Date.now() < deadline) await sleep(20);
    const doubtful = this.owed.splice(0).filter(({ writes, isCount }) => writes.some(({ ok }) => isCount || ok === false));
    if (doubtful.length) await this.visit.settle().catch(() => {});
    for (const { check } of doubtful) await check();
  }

  private isAbsent(target: Target, timeout: number): Promise<boolean> {
    return this.retry(timeout, async () => {
      if ((await findAll(this.page, target)).length) return false;
      if (await this.page.evaluate(() => location.href === "about:blank" && !document.body?.firstChild)) {
        throw new Error("the page has not settled: the tab is still blank");
      }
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

  /** Does the action once, then checks its dialog and its effects. */
  protected async act(target: Target | null, options: Acting, action: (timeout: number) => Promise<unknown>) {
    const { dialog, answer, effects } = options;
    const timeout = this.allow(options);
    if (options.now || INTERRUPTS.test(JSON.stringify(target))) this.owed = [];
    else await this.finishRequests();
    if (target && options.optional && (await this.isAbsent(target, timeout))) {
      test.info().annotations.push({ type: "passed over", description: JSON.stringify(target) });
      return;
    }
    const { page, visit } = this;
    this.wereAbsent.clear();
    for (const absent of options.absent ?? []) {
      if (!(await findAll(page, absent)).length) this.wereAbsent.add(JSON.stringify(absent));
    }
    const since = (this.since = visit.effects.length);
    visit.actions++;
    visit.asked.clear();
    visit.announced = dialog && { dialog, answer };
    await action(timeout);
    await this.retry(timeout, async () => {
      if (visit.announced) throw new Error("the announced dialog never opened");
    });
    if (effects?.length) await this.checkEffects(effects, since, timeout);
    await page.waitForLoadState("load", { timeout: LOAD_TIMEOUT }).catch((error) => {
      if (!page.isClosed()) throw error;
    });
    if (page.url().startsWith("chrome-error:")) throw new Error("the page failed to load");
  }
}
