// What every command shares: opening and closing a test, waiting, and the checks around an action.
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, type BrowserContext, type Page } from "@playwright/test";
import { judgeEffects, type Effect } from "./effects";
import { findAll, registerTargets, type Target } from "./targets";
import { beside } from "./values";
import { Visit } from "./visit";

export type Fixtures = { page: Page; baseURL?: string };
export type Setup = { timeout: number; viewport: { width: number; height: number }; session?: string; passkey?: boolean };
export type Waiting = { timeout?: number };
export type Acting = Waiting & {
  optional?: boolean;
  dialog?: "accept" | "dismiss";
  answer?: string;
  /** What the action caused on a green run. */
  effects?: Effect[];
};

export const LOAD_TIMEOUT = 30000;

export class Driver {
  readonly runid = `r${randomBytes(4).toString("hex")}`;
  protected readonly visit = new Visit();
  private readonly visitors = new Map<string, BrowserContext>();

  constructor(
    private readonly fixtures: Fixtures,
    private readonly setup: Setup,
  ) {}

  /** The current tab, for any Playwright call of your own. */
  get page(): Page {
    return this.visit.page;
  }

  /** Runs the steps, then closes what they opened. */
  async run(steps: () => Promise<void>): Promise<void> {
    const given = this.fixtures.page.context();
    await registerTargets();
    try {
      await this.become("main", this.setup.session);
      await steps();
      this.checkDialogs();
    } finally {
      for (const context of this.visitors.values()) if (context !== given) await context.close();
    }
  }

  protected async become(name: string, session?: string): Promise<void> {
    const { page } = this.fixtures;
    const known = this.visitors.get(name);
    if (known) {
      this.visit.trail.push(this.visit.trail.filter((tab) => tab.context() === known).at(-1)!);
      return;
    }
    const isGiven = name === "main" && !session;
    const storageState = session ? beside(process.env.SESSIONS_DIR ?? "sessions", `${session}.json`) : { cookies: [], origins: [] };
    const context = isGiven ? page.context() : await page.context().browser()!.newContext({ storageState });
    this.visitors.set(name, context);
    await this.visit.watch(context);
    if (this.setup.passkey) await context.credentials.install();
    this.visit.trail.push(isGiven ? page : await context.newPage());
    await this.page.setViewportSize(this.setup.viewport);
  }

  protected resolve(address: string): string {
    const base = this.fixtures.baseURL;
    if (/^[a-z][a-z\d+.-]*:\D/i.test(address)) return address;
    if (!base) throw new Error(`${address} is relative, and Playwright has no baseURL`);
    const namesFolder = !/[?#]|\/$|\.html?$|\.php$/i.test(base) && !/^[?#]/.test(address);
    return new URL(address, namesFolder ? `${base}/` : base).href;
  }

  /** Each command has its own limit, so the test's is extended by as much. */
  protected allow({ timeout = this.setup.timeout }: Waiting): number {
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
    if (target && options.optional && (await this.isAbsent(target, timeout))) {
      test.info().annotations.push({ type: "passed over", description: JSON.stringify(target) });
      return;
    }
    const { page, visit } = this;
    const since = visit.effects.length;
    visit.asked.clear();
    visit.announced = dialog && { dialog, answer };
    await action(timeout);
    await this.retry(timeout, async () => {
      if (visit.announced) throw new Error("the announced dialog never opened");
    });
    if (effects) await this.checkEffects(effects, since, timeout);
    await page.waitForLoadState("load", { timeout: LOAD_TIMEOUT }).catch((error) => {
      if (!page.isClosed()) throw error;
    });
  }
}
