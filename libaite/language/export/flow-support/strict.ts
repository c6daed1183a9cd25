// The `page` and `expect` of a flow: Playwright's, with the calls that a flow makes held to the script's rules.
// Left to itself, getByText reads hidden text, toBeVisible accepts a transparent element, and neither looks in frames.
import { setTimeout as sleep } from "node:timers/promises";
import { expect as lenient, type ExpectMatcherState, type Locator, type Page, type Route } from "@playwright/test";
import type { Condition } from "./conditions";
import type { Waiting } from "./driver";
import type { Flow } from "./flow";
import { the, type Subject } from "./subjects";
import type { Query, Target } from "./targets";

type Exact = { exact?: boolean };
type Click = Waiting & { button?: "right"; modifiers?: string[]; delay?: number };
type Handler = ((route: Route) => Promise<void>) & { method?: string };
type Strict = Locator & { flow: Flow; toJSON(): Query };

/** Whatever `own` lacks is Playwright's. */
function overlay<T extends object>(real: () => T, own: object): T {
  return new Proxy(own as T, {
    get(_, key) {
      if (Object.hasOwn(own, key)) return Reflect.get(own, key);
      const member = Reflect.get(real(), key);
      return typeof member === "function" ? member.bind(real()) : member;
    },
  });
}

export function finders(flow: Flow, root: () => Page | Locator, within?: Query | string) {
  const by = (query: Query, real: () => Locator) => strictLocator(flow, { ...query, within }, real);
  const words = (form: string, text?: string, options?: Exact) => (text === undefined ? {} : { [options?.exact ? form : `${form}Contains`]: text });
  return {
    getByRole: (role: Parameters<Page["getByRole"]>[0], options?: Exact & { name?: string }) =>
      by({ role, ...words("name", options?.name, options) }, () => root().getByRole(role, options)),
    getByText: (text: string, options?: Exact) => by(words("text", text, options), () => root().getByText(text, options)),
    getByLabel: (text: string, options?: Exact) => by(words("label", text, options), () => root().getByLabel(text, options)),
    getByPlaceholder: (text: string, options?: Exact) => by(words("placeholder", text, options), () => root().getByPlaceholder(text, options)),
    getByTestId: (testid: string) => by({ testid }, () => root().getByTestId(testid)),
    locator: (css: string) => by(css.startsWith("xpath=") ? { xpath: css.slice(6) } : { css }, () => root().locator(css)),
  };
}

export function strictLocator(flow: Flow, query: Query, real: () => Locator): Locator {
  const nth = (place: number) => strictLocator(flow, { ...query, index: place < 0 ? place : place + 1 }, () => real().nth(place));
  const pointing = ({ modifiers, delay, ...rest }: Click = {}) => flow.announced({ ...rest, ...(modifiers && { with: modifiers.join("+") }), hold: delay });
  return overlay(real, {
    flow,
    toJSON: () => query,
    ...finders(flow, real, query),
    nth,
    first: () => nth(0),
    last: () => nth(-1),
    filter: ({ hasText }: { hasText: string }) => strictLocator(flow, { ...query, textContains: hasText }, () => real().filter({ hasText })),
    click: (options?: Click) => flow.click(query, pointing(options)),
    dblclick: (options?: Click) => flow.point(query, pointing(options), (element, aim) => element.dblclick(aim)),
    hover: (options?: Click) => flow.point(query, pointing(options), (element, aim) => element.hover(aim)),
    check: (options?: Waiting) => flow.tick(query, "checked", flow.announced(options)),
    uncheck: (options?: Waiting) => flow.tick(query, "unchecked", flow.announced(options)),
    dragTo: (to: Locator, options?: Waiting) => flow.drag(query, flow.announced({ ...options, to })),
    fill: (text: string, options?: Waiting) => flow.type(query, text, flow.announced(options)),
    press: (key: string, options?: Waiting) => flow.press(query, key, flow.announced(options)),
    selectOption: (choices: string | string[], options?: Waiting) => flow.select(query, [choices].flat(), flow.announced(options)),
    setInputFiles: (files: string | string[], options?: Waiting) => flow.upload(query, [files].flat(), flow.announced(options)),
    scrollIntoViewIfNeeded: (options?: Waiting) => flow.scroll(query, flow.announced(options)),
    waitFor: (options?: Waiting) => flow.wait(anyOf(query), [], options),
    innerText: (options?: Waiting) => flow.capture(query, options),
    inputValue: (options?: Waiting) => flow.capture(query, options),
  });
}

async function goBack(page: Page, timeout: number) {
  await page.goBack({ timeout, waitUntil: "commit" });
  if (page.url() === "about:blank") throw new Error("there is no page to go back to");
  return null;
}

export function strictPage(flow: Flow): Page {
  return overlay(() => flow.page, {
    flow,
    ...finders(flow, () => flow.page),
    goto: (address: string, options?: Waiting) => flow.load(flow.announced(options), (page, timeout) => page.goto(flow.resolve(address), { timeout })),
    reload: (options?: Waiting) => flow.load(flow.announced(options), (page, timeout) => page.reload({ timeout }).then(() => null)),
    goBack: (options?: Waiting) => flow.load(flow.announced(options), goBack),
    goForward: (options?: Waiting) => flow.load(flow.announced(options), (page, timeout) => page.goForward({ timeout, waitUntil: "commit" }).then(() => null)),
    keyboard: overlay(() => flow.page.keyboard, { press: (key: string) => flow.press(null, key, flow.announced()) }),
    route: (pattern: string, handler: Handler, options?: { times: number }) => flow.mock(handler.method ?? "ANY", pattern, { ...options, handler }),
    waitForTimeout: (timeout: number) => sleep(flow.allow({ timeout })),
  });
}

/** A route's handler for requests of one method. */
export function on(method: string, handler: Handler): Handler {
  return Object.assign((route: Route) => (route.request().method() === method ? handler(route) : route.fallback()), { method });
}

/** A matcher takes `count` values and then its options. A check that fails throws. */
function matcher(count: number, conditions: (...values: string[]) => Condition[], subjectOf?: (found: Strict, value: string, isNot: boolean) => Target | Subject) {
  return async function (this: ExpectMatcherState, found: Strict, ...rest: unknown[]) {
    const values = rest.slice(0, count).map(String);
    const subject = subjectOf?.(found, values[0], this.isNot) ?? found;
    await found.flow[this.isNot ? "verifyNot" : "verify"](subject, conditions(...values), rest[count] as Waiting);
    return { pass: !this.isNot, message: () => "" };
  };
}

/** There is a first match if there is any, in whichever frames. */
const anyOf = (query: Query) => (query.index === 1 ? { ...query, index: undefined } : query);
const state = (is: string) => matcher(0, () => [{ is }]);

export const expect = lenient.extend({
  toBeVisible: matcher(0, () => [], (found, _, isNot) => (isNot ? found : anyOf(found.toJSON()))),
  toBeHidden: (found: Strict, options?: Waiting) => found.flow.waitGone(found, options).then(() => ({ pass: true, message: () => "" })),
  toBeChecked: state("checked"),
  toBeEnabled: state("enabled"),
  toBeDisabled: state("disabled"),
  toBeFocused: state("focused"),
  toBeEmpty: state("empty"),
  toBeInViewport: state("in-view"),
  toHaveCount: matcher(1, (count) => [{ count }]),
  toHaveText: matcher(1, (equals) => [{ equals }]),
  toHaveValue: matcher(1, (equals) => [{ equals }]),
  toContainText: matcher(1, (contains) => [{ contains }]),
  toHaveAttribute: matcher(2, (attr, equals) => [{ attr, equals }]),
  toHaveCSS: matcher(2, (style, equals) => [{ style, equals }]),
  toHaveURL: matcher(1, () => [], (_, is) => the.url({ is })),
  toHaveTitle: matcher(1, () => [], (_, is) => the.title({ is })),
}) as unknown as typeof lenient;
