// What the strict page's calls do, and the commands that Playwright has no call for.
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, type Locator, type Page } from "@playwright/test";
import { Arranger } from "./arranger";
import { lookAtSubject, lookAtTarget, type Looking } from "./checks";
import { pick, type Condition } from "./conditions";
import { LOAD_TIMEOUT, type Acting, type Waiting } from "./driver";
import { confirmChosen, confirmInserted, confirmSelected, confirmTyped, giveFiles, optionPlaces, takeFocus, typeInto, type Typing } from "./fields";
import { totalOf } from "./lists";
import { dragBy, positionOn } from "./pointer";
import { checkStatus, send, type Call } from "./requests";
import { finders, strictLocator, strictPage } from "./strict";
import { addressFits, fits, type Match, type Subject } from "./subjects";
import { findAll, findOne, locate, readElement, wasGlimpsed, type Query, type Target } from "./targets";
import { cameAt } from "./witness";

export type { Fixtures } from "./driver";

type Pointing = Acting & { with?: string; at?: string };
/** What Playwright's pointer actions take. */
type Aim = { timeout: number; position?: { x: number; y: number } };
type Tab = "new" | "opener" | { url?: Match; title?: Match };

const KEY_NAMES: Record<string, string> = { Ctrl: "Control", Cmd: "Meta", Option: "Alt", Return: "Enter", Esc: "Escape", Del: "Delete" };

function scrollOneScreen(scope: Element): void {
  const scrolls = (element: Element) => element.scrollHeight > element.clientHeight && /auto|scroll/.test(getComputedStyle(element).overflowY);
  const scroller = [scope, ...scope.querySelectorAll("*")].find(scrolls) ?? document.documentElement;
  scroller.scrollBy(0, 0.8 * Math.min(scroller.clientHeight, innerHeight));
}

function inWords(wanted: boolean, subject: Target | Subject, conditions: Condition[]): string {
  return [wanted ? "verify" : "verifyNot", "read" in subject ? subject.what : JSON.stringify(subject), ...conditions.map((each) => JSON.stringify(each))].join(" ");
}

export class Flow extends Arranger {
  private next = {};

  /** The current tab, whichever that is at each call, held to the script's rules. */
  strictPage(): Page {
    return strictPage(this);
  }

  /** The part of the page that has this name or heading. */
  within(words: string) {
    return finders(this, () => locate(this.page, { css: "*", within: words }, "scopes"), words);
  }

  /** For a target that Playwright's locators cannot spell. */
  locator(query: Query): Locator {
    const [{ index }, all] = [query, () => locate(this.page, query, "matches")];
    return strictLocator(this, query, index ? () => all().nth(index > 0 ? index - 1 : index) : all);
  }

  /** Says what the next action must cause, and whatever else Playwright's call has no option for. */
  nextAction(options: Pointing & { status?: number }): void {
    this.next = options;
  }

  /** An action's own options, and once only those from `nextAction`. */
  announced<T extends object>(options?: T) {
    const all = { ...this.next, ...options } as T & Pointing;
    this.next = {};
    return all;
  }

  /** Waits for the target to have exactly one match that is enabled. */
  private find(target: Target, timeout: number, want?: "faces" | "files"): Promise<Locator> {
    return this.retry(timeout, async () => {
      const found = await findOne(this.page, target, want);
      if ((await readElement(found)).states!.includes("disabled")) throw new Error(`${JSON.stringify(target)} is disabled`);
      return found;
    });
  }

  point(target: Target, options: Pointing, action: (element: Locator, aim: Aim) => Promise<void>) {
    return this.act(target, options, async (timeout) => {
      const element = await this.find(target, timeout, "faces");
      const { page } = this;
      const held = options.with?.split("+") ?? [];
      const position = await positionOn(element, options.at);
      await element.hover({ trial: true, position, timeout });
      for (const key of held) await page.keyboard.down(key);
      // The element is ready, so what is left to wait for is a page that the action loads.
      await action(element, { position, timeout: Math.max(timeout, LOAD_TIMEOUT) }).catch((error) => {
        if (!page.isClosed()) throw error; // a click may close its own tab
      });
      for (const key of page.isClosed() ? [] : held) await page.keyboard.up(key);
    });
  }

  load(options: Acting & { status?: number }, move: (page: Page, timeout: number) => ReturnType<Page["goto"]>) {
    return this.act(null, { timeout: LOAD_TIMEOUT, ...options }, async (timeout) => {
      const response = await move(this.page, timeout);
      if (response || options.status) checkStatus(this.page.url(), response?.status() ?? 0, options.status, 399);
    }, true);
  }

  click(target: Target, options: Pointing & { hold?: number; button?: "right" }) {
    const { hold: delay, button } = options;
    const taps = this.setup.use?.hasTouch && !delay && !button;
    return this.point(target, options, (element, aim) => (taps ? element.tap(aim) : element.click({ ...aim, delay, button })));
  }

  tick(target: Target, state: string, options: Pointing) {
    return this.point(target, options, async (face, aim) => {
      const isSet = async (element: Locator) => (await readElement(element)).states!.includes(state);
      if (await isSet(face)) return;
      await face.click(aim);
      await this.retry(this.allow(options), async () => {
        if (!(await isSet(face))) throw new Error(`no effect: ${JSON.stringify(target)} is not ${state}`);
      });
    });
  }

  drag(target: Target, options: Pointing & { to?: Target; toAt?: string; by?: string }) {
    return this.point(target, options, async (element, { position, timeout }) => {
      if (options.by) return dragBy(element, options.by, options.at);
      const destination = await this.retry(this.allow(options), () => findOne(this.page, options.to!));
      await element.dragTo(destination, { sourcePosition: position, targetPosition: await positionOn(destination, options.toAt), steps: 8, timeout });
    });
  }

  /** With no target, into the focused element. */
  type(target: Target | null, text: string, options: Acting & Typing = {}) {
    return this.act(target, options, async (timeout) => {
      const field = await this.find(target ?? { css: ":is(input, textarea, [contenteditable]):focus" }, timeout);
      const kept = options.append || options.caret ? (await readElement(field)).text : "";
      await typeInto(field, text, options, timeout);
      if (options.confirm === false) return;
      await this.retry(timeout, () => (options.caret ? confirmInserted(field, kept, text) : confirmTyped(field, kept + text)));
    });
  }

  press(target: Target | null, written: string, options: Acting = {}) {
    const key = written.replace(/\w+/g, (name) => KEY_NAMES[name] ?? name.replace(/^(Left|Up|Right|Down)$/, "Arrow$1"));
    return this.act(target, options, async (timeout) => {
      if (!target) return this.page.keyboard.press(key);
      const element = await this.find(target, timeout);
      await this.retry(timeout, () => element.evaluate(takeFocus, null, { timeout }));
      await element.press(key, { timeout: LOAD_TIMEOUT });
    });
  }

  select(target: Target, choices: string[], options: Acting & { confirm?: boolean; remove?: boolean } = {}) {
    return this.act(target, options, async (timeout) => {
      const control = await this.find(target, timeout);
      const places = await this.retry(timeout, () => control.evaluate(optionPlaces, choices, { timeout }));
      if (places) {
        const held = await control.evaluate((list: HTMLSelectElement) => [...list.selectedOptions].map(({ index }) => index));
        const wanted = options.remove ? held.filter((place) => !places.includes(place)) : places;
        const list = await control.elementHandle({ timeout });
        await control.selectOption(wanted.map((index) => ({ index })), { timeout });
        return options.confirm === false || this.retry(timeout, () => confirmSelected(list!, wanted));
      }
      for (const name of choices) {
        if (!(await findAll(this.page, { role: "option", name })).length) await control.click({ timeout });
        await (await this.find({ role: "option", name }, timeout)).click({ timeout });
      }
      if (options.confirm !== false) await this.retry(timeout, () => confirmChosen(control, choices, options.remove));
    });
  }

  upload(target: Target, files: string[], options: Acting & { drop?: boolean } = {}) {
    if (options.drop) return this.point(target, options, (zone, aim) => zone.drop({ files }, aim));
    return this.act(target, options, async (timeout) => giveFiles(await this.find(target, timeout, "files"), files, timeout));
  }

  scroll(target: Target, options: Acting = {}) {
    return this.act(target, options, (timeout) =>
      this.retry(timeout, async () => {
        if (!(await findAll(this.page, target)).length) {
          await (await findAll(this.page, target, "scopes"))[0]?.evaluate(scrollOneScreen);
        }
        await (await findOne(this.page, target)).scrollIntoViewIfNeeded({ timeout });
      }),
    );
  }

  private async isTab(page: Page, tab: Tab): Promise<boolean> {
    if (tab === "new") return !this.visit.trail.includes(page);
    if (tab === "opener") return page === (await this.page.opener());
    return tab.url ? addressFits(page.url(), tab.url) : fits(await page.title(), tab.title!);
  }

  async switchTab(tab: Tab, options: Waiting = {}) {
    const found = await this.retry(this.allow(options), async () => {
      const matching: Page[] = [];
      for (const page of this.page.context().pages()) if (await this.isTab(page, tab)) matching.push(page);
      const others = matching.length > 1 ? matching.filter((page) => page !== this.page) : matching;
      if (others.length !== 1) throw new Error(`${others.length} tabs match ${JSON.stringify(tab)}`);
      return others[0];
    });
    this.visit.trail.push(found);
    await found.bringToFront();
    await found.waitForLoadState("load", { timeout: LOAD_TIMEOUT });
  }

  closeTab(options: Acting = {}) {
    const { page } = this;
    return this.act(null, options, async (timeout) => {
      const closed = options.dialog === "dismiss" ? undefined : page.waitForEvent("close", { timeout });
      await Promise.all([closed, page.close({ runBeforeUnload: true })]);
    }, true);
  }

  async as(name: string, options: Waiting & { session?: boolean } = {}) {
    if (!options.now) await this.finishWork();
    return options.session ? this.become(`session ${name}`, name) : this.become(name);
  }

  capture(subject: Target | Subject, options: Waiting & Condition = {}): Promise<string> {
    return this.retry(this.allow(options), async () => {
      if (options.number) {
        await this.visit.settle();
        const found = await findAll(this.page, subject as Target);
        return totalOf(await Promise.all(found.map((element) => readElement(element, [options]))), options);
      }
      const reading = "read" in subject ? await subject.read(this.visit) : await readElement(await findOne(this.page, subject), [options]);
      if (!reading) throw new Error(`there is no ${(subject as Subject).what}`);
      return pick(reading, options);
    });
  }

  /** Against Playwright's own snapshot of that name, which `--update-snapshots` writes. */
  async verifyPicture(name: string, options: Waiting & { within?: Target | string; mask?: Target[] } = {}) {
    const { within, mask = [] } = options;
    const timeout = this.allow(options);
    const part = await this.retry(timeout, async () => {
      await this.visit.settle();
      if (typeof within === "string") return findOne(this.page, { css: "*", within }, "scopes");
      return within && findOne(this.page, within);
    });
    const masked = (await Promise.all(mask.map((target) => findAll(this.page, target)))).flat();
    const strictly = { mask: masked, threshold: 0.02, timeout };
    await (part ? expect(part).toHaveScreenshot(`${name}.png`, strictly) : expect(this.page).toHaveScreenshot(`${name}.png`, strictly));
  }

  /** Gives the elements that it passed on. */
  private async expectThat(wanted: boolean, subject: Target | Subject, conditions: Condition[], options: Waiting & Looking) {
    let found: Locator[] = [];
    await this.expectSoon(inWords(wanted, subject, conditions), this.allow(options), async () => {
      if ("read" in subject) await lookAtSubject(this.visit, subject, conditions, wanted, options);
      else found = await lookAtTarget(this.visit, subject, conditions, wanted, options);
    });
    return found;
  }

  /** For a state that is meant to pass. */
  async wait(subject: Target | Subject, conditions: Condition[] = [], options: Waiting & Looking = {}) {
    await this.expectThat(true, subject, conditions, options);
  }

  private async whenSeenCame(subject: Target | Subject, conditions: Condition[], options: Waiting & Looking) {
    const last = (await this.expectThat(true, subject, conditions, options)).at(-1);
    if ("read" in subject) return subject.cameAt!(this.visit);
    return last ? cameAt(last) : 0;
  }

  /** The check stays owed until the last action's work is over. */
  async verify(subject: Target | Subject, conditions: Condition[] = [], options: Waiting & Looking = {}) {
    if ("read" in subject && !subject.cameAt) return this.wait(subject, conditions, options);
    const { page, visit } = this;
    const { action, open } = visit.traffic;
    const mayChange = !options.now && !action.isOver;
    const look = () => this.whenSeenCame(subject, conditions, options);
    // What went before it could be asked may have been on a page that was leaving.
    const came = (await look()) ?? (await look()) ?? action.began;
    const lookAgain = async (timeout = options.timeout) => (this.page === page ? this.wait(subject, conditions, { ...options, timeout, now: true }) : undefined);
    const unanswered = [...open].filter((flight) => flight.effect && flight.action === action);
    const isDoubtful = mayChange && (came < action.began || conditions.some(({ count }) => count));
    const mustLast = isDoubtful && (await this.isWorking());
    if (isDoubtful && !mustLast) await lookAgain();
    this.owed.push({ what: inWords(true, subject, conditions), action, cameAt: came, unanswered, mustLast, lookAgain });
  }

  async verifyNot(subject: Target | Subject, conditions: Condition[] = [], options: Waiting = {}) {
    const isWatched = !("read" in subject) && !conditions.length && this.wereAbsent.has(JSON.stringify(subject));
    let isOver = !isWatched;
    const checked = this.expectThat(false, subject, conditions, options).finally(() => (isOver = true));
    checked.catch(() => {}); // It is awaited below.
    for (; !isOver; await sleep(50)) {
      const found = await findAll(this.page, subject as Target).catch(() => []);
      expect(found.length, `${JSON.stringify(subject)} came after the last action`).toBe(0);
    }
    await checked;
    if (isWatched) expect(await wasGlimpsed(this.page, subject as Target), `${JSON.stringify(subject)} came and went after the last action`).toBe(false);
  }

  async waitGone(subject: Target | Subject, options: Waiting = {}) {
    await this.expectThat(false, subject, [], options);
  }

  waitIdle(options: Waiting = {}) {
    return this.retry(this.allow(options), () => this.visit.settle());
  }

  async screenshot(name: string) {
    await test.info().attach(name, { body: await this.page.screenshot(), contentType: "image/png" });
  }

  /** A check on the body of a GET sends it again each time that it looks. */
  async request(method: string, address: string, call: Call & Waiting = {}) {
    const [client, timeout] = [this.page.request, this.allow(call)];
    if (!call.now) await this.finishWork();
    const again = () => send(client, method, this.resolve(address), call, timeout);
    let body = "";
    let looks = 0;
    await this.expectSoon(`request ${method} ${address}`, 0, async () => (body = await again()));
    this.visit.responseBody = async () => (method === "GET" && looks++ ? again() : body);
  }
}
