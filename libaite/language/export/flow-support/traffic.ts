// The requests of every tab and worker: which are open, whose they are, and how each write ended.
import { setTimeout as sleep } from "node:timers/promises";
import type { Page, Request, Response } from "@playwright/test";
import type { Effect } from "./effects";

/** `writes` are those that it answers for. With `isLoading`, what follows is the new page's doing. */
export type Action = { began: number; ended: number; isLenient?: boolean; isLoading?: boolean; isOver?: boolean; writes: Flight[] };
export type Flight = {
  method: string;
  url: string;
  type: string;
  action: Action;
  sentAt: number;
  /** None for a service worker's or a shared worker's. */
  page?: Page;
  effect?: Effect;
  isLeft?: boolean;
  refusal?: { why: string; at: number; isStaged?: boolean };
};
export type Sending = Pick<Flight, "method" | "url" | "type" | "page">;

export const QUIET_MS = 500;

export const briefly = <T>(asked: Promise<T>) => Promise.race([asked.catch(() => undefined), sleep(QUIET_MS, undefined)]);

const routeOf = ({ method, url }: Flight) => `${method} ${url.split("?")[0]}`;
const siteOf = (url: string) => new URL(url).hostname.split(".").slice(-2).join();

/** By the conventions of GraphQL, JSON-RPC and the like. A body that the page does not read may never come. */
async function saysItFailed(response: Response): Promise<boolean> {
  if (!/[/+]json\b/i.test(response.headers()["content-type"] ?? "")) return false;
  const { errors, error, jsonrpc, success, ok } = (await briefly(response.json())) ?? {};
  return errors === true || Object.keys(errors ?? {}).length > 0 || Boolean(jsonrpc && error) || success === false || ok === false;
}

export async function refusalIn(request: Request, response: Response): Promise<Flight["refusal"]> {
  const { startTime, responseStart } = request.timing();
  const why = response.status() >= 400 ? `status ${response.status()}` : (await saysItFailed(response)) && "an answer that says it failed";
  return why ? { why, at: startTime + Math.max(responseStart, 0) } : undefined;
}

/** Those that no retry made good. */
export function refusedWrites({ writes }: Action): Flight[] {
  const mends = (retry: Flight, write: Flight) => routeOf(retry) === routeOf(write) && retry.sentAt > write.refusal!.at && retry.effect!.ok && !retry.refusal;
  return writes.filter((write) => write.refusal && !writes.some((retry) => mends(retry, write)));
}

export class Traffic {
  action: Action = { began: Date.now(), ended: Date.now(), writes: [] };
  /** Parts of addresses that are never waited for. */
  background: string[] = [];
  readonly open = new Set<Flight>();
  /** How often each request was sent since the last action. The third of a kind is polling. */
  private readonly asked = new Map<string, number>();
  /** Routes that a page asked as it loaded, and that stayed open. */
  private readonly longPolls = new Set<string>();

  beginAction(isLenient: boolean): Action {
    this.asked.clear();
    return (this.action = { began: Date.now(), ended: Date.now(), isLenient, writes: [] });
  }

  /** `site` is the address of the current tab. */
  begin(sent: Sending, body: unknown, site: string): Flight {
    const { action } = this;
    const flight: Flight = { ...sent, action, sentAt: Date.now() };
    const [address, { method, url, type }] = [`${sent.url} ${body}`, sent];
    this.asked.set(address, (this.asked.get(address) ?? 0) + 1);
    if (!["GET", "HEAD", "OPTIONS"].includes(method)) flight.effect = { kind: "write", method, url };
    if (["eventsource", "websocket", "media", "ping", "cspreport"].includes(type) || this.background.some((part) => url.includes(part))) return flight;
    if (this.asked.get(address)! <= 2) this.open.add(flight);
    const isOwn = !action.isLoading && !this.longPolls.has(routeOf(flight)) && siteOf(url) === siteOf(site);
    if (flight.effect && isOwn && !action.isLenient) action.writes.push(flight);
    return flight;
  }

  /** A write that a later action or a new page cuts short is owed no longer. One that the page gives up on is refused. */
  isCancelled(flight: Flight, error: string): boolean {
    return /aborted|cancel/i.test(error) && (flight.action !== this.action || Boolean(flight.isLeft));
  }

  /** The data, documents and scripts that the last action awaits. */
  awaited(): Flight[] {
    const isAwaited = (flight: Flight) => flight.action === this.action && /fetch|xhr|document|script/.test(flight.type) && !this.longPolls.has(routeOf(flight));
    return [...this.open].filter(isAwaited);
  }

  /** After the wait for a page that has just loaded. */
  noteLongPolls(): void {
    for (const flight of this.awaited()) if (!this.action.writes.includes(flight) && flight.type !== "document") this.longPolls.add(routeOf(flight));
  }
}
