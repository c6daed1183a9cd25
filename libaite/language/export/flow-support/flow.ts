// A script's commands, one method each, on Playwright's locators, keyboard and mouse.
import { setTimeout as sleep } from "node:timers/promises";
import { test, type Locator, type Page } from "@playwright/test";
import { lookAtSubject, lookAtTarget } from "./checks";
import { pick, type Condition } from "./conditions";
import { Driver, LOAD_TIMEOUT, type Acting, type Waiting } from "./driver";
import { confirmChosen, confirmTyped, giveFiles, optionPlaces, typeInto, type Typing } from "./fields";
import { checkStatus, send, type Call } from "./requests";
import { addressFits, fits, type Match, type Subject } from "./subjects";
import { findAll, findOne, readElement, type Target } from "./targets";

export type { Fixtures } from "./driver";

type Pointing = Acting & { with?: string };
type Tab = "new" | "opener" | { url?: Match; title?: Match };

const KEY_NAMES: Record<string, string> = { Ctrl: "Control", Cmd: "Meta", Option: "Alt", Return: "Enter", Esc: "Escape", Del: "Delete" };

function scrollOneScreen(scope: Element): void {
  const scrolls = (element: Element) => element.scrollHeight > element.clientHeight && /auto|scroll/.test(getComputedStyle(element).overflowY);
  const scroller = [scope, ...scope.querySelectorAll("*")].find(scrolls) ?? document.documentElement;
  scroller.scrollBy(0, 0.8 * Math.min(scroller.clientHeight, innerHeight));
}

export class Flow extends Driver {
  /** Waits for the target to have exactly one match that is enabled. */
  private find(target: Target, timeout: number, want?: "faces" | "files"): Promise<Locator> {
    return this.retry(timeout, async () => {
      const found = await findOne(this.page, target, want);
      if ((await readElement(found)).states!.includes("disabled")) throw new Error(`${JSON.stringify(target)} is disabled`);
      return found;
    });
  }

  private point(target: Target, options: Pointing, action: (element: Locator, timeout: number) => Promise<void>) {
    return this.act(target, options, async (timeout) => {
      const element = await this.find(target, timeout, "faces");
      const { page } = this;
      const held = options.with?.split("+") ?? [];
      await element.hover({ trial: true, timeout });
      for (const key of held) await page.keyboard.down(key);
      // The element is ready, so what is left to wait for is a page that the action loads.
      await action(element, Math.max(timeout, LOAD_TIMEOUT)).catch((error) => {
        if (!page.isClosed()) throw error; // a click may close its own tab
      });
      for (const key of page.isClosed() ? [] : held) await page.keyboard.up(key);
    });
  }

  private load(options: Acting & { status?: number }, move: (page: Page, timeout: number) => ReturnType<Page["goto"]>) {
    return this.act(null, { timeout: LOAD_TIMEOUT, ...options }, async (timeout) => {
      const response = await move(this.page, timeout);
      if (response || options.status) checkStatus(this.page.url(), response?.status() ?? 0, options.status, 399);
    });
  }

  goto(address: string, options: Acting & { status?: number } = {}) {
    return this.load(options, (page, timeout) => page.goto(this.resolve(address), { timeout }));
  }

  reload(options: Acting = {}) {
    return this.load(options, (page, timeout) => page.reload({ timeout }).then(() => null));
  }

  back(options: Acting = {}) {
    return this.load(options, (page, timeout) => page.goBack({ timeout }).then(() => null));
  }

  forward(options: Acting = {}) {
    return this.load(options, (page, timeout) => page.goForward({ timeout }).then(() => null));
  }

  click(target: Target, options: Pointing = {}) {
    return this.point(target, options, (element, timeout) => element.click({ timeout }));
  }

  doubleClick(target: Target, options: Pointing = {}) {
    return this.point(target, options, (element, timeout) => element.dblclick({ timeout }));
  }

  rightClick(target: Target, options: Pointing = {}) {
    return this.point(target, options, (element, timeout) => element.click({ button: "right", timeout }));
  }

  hover(target: Target, options: Pointing = {}) {
    return this.point(target, options, (element, timeout) => element.hover({ timeout }));
  }

  private tick(target: Target, state: string, options: Pointing) {
    return this.point(target, options, async (face, timeout) => {
      const isSet = async (element: Locator) => (await readElement(element)).states!.includes(state);
      if (await isSet(face)) return;
      await face.click({ timeout });
      await this.retry(this.allow(options), async () => {
        if (!(await isSet(face))) throw new Error(`no effect: ${JSON.stringify(target)} is not ${state}`);
      });
    });
  }

  check(target: Target, options: Pointing = {}) {
    return this.tick(target, "checked", options);
  }

  uncheck(target: Target, options: Pointing = {}) {
    return this.tick(target, "unchecked", options);
  }

  drag(target: Target, options: Pointing & { to: Target }) {
    return this.point(target, options, async (element, timeout) => {
      const destination = await this.retry(this.allow(options), () => findOne(this.page, options.to));
      await element.dragTo(destination, { steps: 8, timeout });
    });
  }

  /** With no target, into the focused element. */
  type(target: Target | null, text: string, options: Acting & Typing = {}) {
    return this.act(target, options, async (timeout) => {
      const field = await this.find(target ?? { css: ":is(input, textarea, [contenteditable]):focus" }, timeout);
      const kept = options.append ? (await readElement(field)).text : "";
      await typeInto(field, text, options, timeout);
      if (options.confirm !== false) await this.retry(timeout, () => confirmTyped(field, kept + text));
    });
  }

  press(target: Target | null, written: string, options: Acting = {}) {
    const key = written.replace(/\w+/g, (name) => KEY_NAMES[name] ?? name.replace(/^(Left|Up|Right|Down)$/, "Arrow$1"));
    return this.act(target, options, async (timeout) =>
      target ? (await this.find(target, timeout)).press(key, { timeout: LOAD_TIMEOUT }) : this.page.keyboard.press(key),
    );
  }

  select(target: Target, choices: string[], options: Acting & { confirm?: boolean; remove?: false } = {}) {
    return this.act(target, options, async (timeout) => {
      const control = await this.find(target, timeout);
      const places = await this.retry(timeout, () => control.evaluate(optionPlaces, choices, { timeout }));
      if (places) return control.selectOption(places.map((index) => ({ index })), { timeout });
      for (const name of choices) {
        if (!(await findAll(this.page, { role: "option", name })).length) await control.click({ timeout });
        await (await this.find({ role: "option", name }, timeout)).click({ timeout });
      }
      if (options.confirm !== false) await this.retry(timeout, () => confirmChosen(control, choices));
    });
  }

  upload(target: Target, files: string[], options: Acting = {}) {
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
    });
  }

  as(name: string, options: Waiting & { session?: boolean } = {}) {
    return options.session ? this.become(`session ${name}`, name) : this.become(name);
  }

  capture(subject: Target | Subject, options: Waiting & { attr?: string; pattern?: string } = {}): Promise<string> {
    return this.retry(this.allow(options), async () => {
      const attrs = options.attr ? [options.attr] : [];
      const reading = "read" in subject ? await subject.read(this.visit) : await readElement(await findOne(this.page, subject), attrs);
      if (!reading) throw new Error(`there is no ${(subject as Subject).what}`);
      return pick(reading, options);
    });
  }

  private expectThat(wanted: boolean, subject: Target | Subject, conditions: Condition[], options: Waiting) {
    const what = ["read" in subject ? subject.what : JSON.stringify(subject), ...conditions.map((each) => JSON.stringify(each))];
    return this.expectSoon(`${wanted ? "verify" : "verifyNot"} ${what.join(" ")}`, this.allow(options), () =>
      "read" in subject ? lookAtSubject(this.visit, subject, conditions, wanted) : lookAtTarget(this.visit, subject, conditions, wanted),
    );
  }

  verify(subject: Target | Subject, conditions: Condition[] = [], options: Waiting = {}) {
    return this.expectThat(true, subject, conditions, options);
  }

  verifyNot(subject: Target | Subject, conditions: Condition[] = [], options: Waiting = {}) {
    return this.expectThat(false, subject, conditions, options);
  }

  waitIdle(options: Waiting = {}) {
    return this.retry(this.allow(options), () => this.visit.settle());
  }

  async sleep(ms: number) {
    await sleep(this.allow({ timeout: ms }));
  }

  async screenshot(name: string) {
    await test.info().attach(name, { body: await this.page.screenshot(), contentType: "image/png" });
  }

  /** A check on the body of a GET sends it again each time that it looks. */
  async request(method: string, address: string, call: Call & Waiting = {}) {
    const [client, timeout] = [this.page.request, this.allow(call)];
    const again = () => send(client, method, this.resolve(address), call, timeout);
    let body = "";
    let looks = 0;
    await this.expectSoon(`request ${method} ${address}`, 0, async () => (body = await again()));
    this.visit.responseBody = async () => (method === "GET" && looks++ ? again() : body);
  }
}
