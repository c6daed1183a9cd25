// The commands that arrange a test: mocks, state, time and programs.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Page } from "@playwright/test";
import { Driver, type Waiting } from "./driver";
import type { Answer } from "./network";
import { env } from "./values";

/** In the header, `site` is the start page, which has yet to load. */
type Storing = Waiting & { site?: string };

export class Arranger extends Driver {
  private readonly calledValues = new Map<string, string>();

  mock(method: string, pattern: string, answer: Answer = {}) {
    return this.visit.network.mock(method, pattern, answer);
  }

  async unmock(method: string, pattern: string) {
    this.visit.network.unmock(method, pattern);
  }

  offline() {
    return this.visit.network.setOffline(true);
  }

  online() {
    return this.visit.network.setOffline(false);
  }

  /** In an empty page of that origin, which the server never hears of. */
  private async onSite(address: string, use: (page: Page) => Promise<unknown>) {
    const page = await this.page.context().newPage();
    await page.route("**/*", (route) => route.fulfill({ contentType: "text/html" }));
    await page.goto(new URL("/", address).href);
    await use(page);
    await page.close();
  }

  async setCookie(name: string, value: string, { site }: Storing = {}) {
    await this.page.context().addCookies([{ name, value, url: new URL("/", site ? this.resolve(site) : this.page.url()).href }]);
  }

  async setStorage(key: string, value: string, { site }: Storing = {}) {
    const store = (page: Page) => page.evaluate((entry) => localStorage.setItem(entry.key, entry.value), { key, value });
    await (site ? this.onSite(this.resolve(site), store) : store(this.page));
  }

  async clear(what: "cookies" | "storage") {
    const context = this.page.context();
    if (what === "cookies") return context.clearCookies();
    await context.setStorageState({ cookies: await context.cookies(), origins: [] });
    await this.page.evaluate(() => origin !== "null" && sessionStorage.clear());
  }

  async emptyClipboard() {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.onSite("http://localhost/", (page) => page.evaluate(() => navigator.clipboard.writeText("")));
  }

  async clock(ms: number) {
    await this.awaitTurn(null, this.setup.timeout);
    for (const context of this.visitors.values()) await context.clock.runFor(ms);
  }

  /** The program gets the variables as JSON, and may answer with new values for them. */
  async call(program: string, args: string[], vars: Record<string, string>, options: Waiting & { folder: string }) {
    await this.finishWork();
    const { PATH, HOME, LANG } = process.env;
    const running = promisify(execFile)(program, args, { cwd: options.folder, env: { PATH, HOME, LANG }, timeout: this.allow(options) });
    running.child.stdin!.on("error", () => {}).end(JSON.stringify({ ...Object.fromEntries(this.calledValues), ...vars, runid: this.runid }));
    const said = (await running).stdout.trim();
    for (const [name, value] of Object.entries(said.startsWith("{") ? JSON.parse(said) : {})) {
      const text = typeof value === "string" ? value : JSON.stringify(value);
      if (value === null) this.calledValues.delete(name);
      else if (Object.hasOwn(vars, name)) vars[name] = text;
      else this.calledValues.set(name, text);
    }
  }

  /** A variable that a called program may have set. */
  given(name: string): string {
    return this.calledValues.get(name) ?? env(`AITE_VAR_${name}`);
  }
}
