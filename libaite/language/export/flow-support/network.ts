// Mocks, and the requests that pages have sent.
import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, Request, Route } from "@playwright/test";
import { headersOf } from "./requests";
import { beside } from "./values";

export type Answer = {
  handler?: (route: Route) => Promise<void>;
  json?: string;
  body?: string;
  /** A path from `folder`. */
  file?: string;
  folder?: string;
  status?: number;
  header?: string[];
  delay?: number;
  fail?: boolean;
  times?: number;
  optional?: boolean;
};
type Mock = Answer & { method: string; pattern: string; answered: number; removed?: boolean };
/** `usedAt` is the action after which a check accepted it. */
export type Sent = { request: Request; step: number; usedAt?: number };

const sortedQuery = (query: string) => [...new URLSearchParams(query)].map((pair) => JSON.stringify(pair)).sort().join();

function pathPattern(path: string): RegExp {
  const wildcards: Record<string, string> = { "/**": "(?:/.*)?", "**": ".*", "*": "[^/]*" };
  return new RegExp(`^${path.replace(/\/?\*\*|\W/gu, (part) => wildcards[part] ?? `\\u{${part.codePointAt(0)!.toString(16)}}`)}$`, "u");
}

/** In a pattern, * stands for one segment and ** for any number. Its origin and query count only if it has them. */
export function requestFits(request: Request, method: string, pattern: string): boolean {
  const found = new URL(request.url());
  const wanted = new URL(pattern, found);
  if (![request.method(), "ANY"].includes(method.toUpperCase()) || wanted.origin !== found.origin) return false;
  if (pattern.includes("?") && sortedQuery(wanted.search) !== sortedQuery(found.search)) return false;
  return pathPattern(wanted.pathname).test(found.pathname);
}

function typeOf({ json, body }: Answer): string | undefined {
  if (json !== undefined) return "application/json";
  return body === undefined ? undefined : `text/${body.trimStart().startsWith("<") ? "html" : "plain"}; charset=utf-8`;
}

async function give(route: Route, mock: Mock): Promise<void> {
  const { json, body, file, folder = ".", status, header, delay, fail } = mock;
  await sleep(delay ?? 0);
  if (fail) return route.abort();
  if (delay && [json, body, file, status, header].every((part) => part === undefined)) return route.fallback();
  const headers = headersOf(header);
  headers["access-control-expose-headers"] ??= Object.keys(headers).join();
  await route.fulfill({ status, headers, body: json ?? body, path: file && beside(folder, file), contentType: headers["content-type"] ?? typeOf(mock) });
}

export class Network {
  readonly sent: Sent[] = [];
  readonly mocked = new WeakSet<Request>();
  step = 0;
  isOffline = false;
  private readonly mocks: Mock[] = [];
  private readonly contexts: BrowserContext[] = [];

  async watch(context: BrowserContext): Promise<void> {
    this.contexts.push(context);
    context.on("request", (request) => this.sent.push({ request, step: this.step }));
    if (this.mocks.length) await this.intercept(context);
    if (this.isOffline) await context.setOffline(true);
  }

  private intercept(context: BrowserContext) {
    return context.route("**/*", (route, request) => {
      const mock = this.mocks.filter((it) => !it.removed && it.answered !== it.times && requestFits(request, it.method, it.pattern)).at(-1);
      if (!mock) return route.fallback();
      mock.answered++;
      this.mocked.add(request);
      return mock.handler ? mock.handler(route) : give(route, mock);
    });
  }

  async mock(method: string, pattern: string, answer: Answer): Promise<void> {
    if (this.mocks.push({ ...answer, method, pattern, answered: 0 }) === 1) await Promise.all(this.contexts.map((each) => this.intercept(each)));
  }

  unmock(method: string, pattern: string): void {
    const same = this.mocks.filter((mock) => !mock.removed && mock.method === method && mock.pattern === pattern);
    if (!same.length) throw new Error(`there is no mock of ${method} ${pattern}`);
    for (const mock of same) mock.removed = true;
  }

  async setOffline(offline: boolean): Promise<void> {
    this.isOffline = offline;
    await Promise.all(this.contexts.map((context) => context.setOffline(offline)));
  }

  /** A slip in a mock's path would leave the test green on the real service. */
  get unused(): string[] {
    return this.mocks.filter(({ answered, optional }) => !answered && !optional).map(({ method, pattern }) => `${method} ${pattern}`);
  }

  /** Those of this step and the one before. `named` is "METHOD PATTERN". */
  recent(named: string): Sent[] {
    const [method, pattern] = named.trim().split(/\s+(.*)/s);
    return this.sent.filter(({ request, step }) => step >= this.step - 1 && requestFits(request, method, pattern));
  }
}
