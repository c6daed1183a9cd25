// What a check can be about, besides an element.
import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import { collapse, type Reading } from "./conditions";
import type { Sent } from "./network";
import type { Visit } from "./visit";

/** `read` gives null when the subject is not there. */
export type Subject = {
  what: string;
  read: (visit: Visit) => Promise<Reading | null>;
  /** When it last changed, if a check of it stays owed. */
  cameAt?: (visit: Visit) => number;
  /** For requests. `withUsed` includes those that a check accepted after an earlier action. */
  sent?: (visit: Visit, withUsed: boolean) => Sent[];
  bodyOf?: (sent: Sent, mayBePartial: boolean) => Promise<Reading | null>;
};
export type Match = { is?: string; contains?: string };

export function fits(text: string, { is, contains }: Match): boolean {
  if (contains === "") throw new Error("there is nothing to look for: `contains` is empty");
  if (contains !== undefined) return collapse(text).toLowerCase().includes(collapse(contains).toLowerCase());
  return is === undefined || collapse(text) === collapse(is);
}

export function addressFits(address: string, match: Match): boolean {
  const { pathname, search, hash } = new URL(address);
  const { is } = match;
  const part = is?.startsWith("/") ? pathname + (is.includes("?") ? search : "") + (is.includes("#") ? hash : "") : address;
  return fits(part, match) || fits(part.replace(/(%[89a-f][\da-f]|%20)+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString()), match);
}

async function output(program: string, args: string[], input = ""): Promise<string> {
  const running = promisify(execFile)(program, args, { env: { PATH: process.env.PATH }, timeout: 10000 });
  running.child.stdin!.on("error", () => {}).end(input);
  return (await running).stdout;
}

function subject(kind: string, detail: unknown, read: (visit: Visit) => Promise<string | null | undefined>): Subject {
  return {
    what: `${kind} ${JSON.stringify(detail)}`,
    read: (visit) => read(visit).then((text) => (typeof text === "string" ? { text } : null)),
  };
}

/** Null if the filter gives nothing. */
async function jq(filter: string, body: string): Promise<string | null> {
  const one = `[${filter}\n] | if length > 1 then error("more than one value") else .[0] | values end`;
  const lines = await output("jq", ["-r", `(${one})`], body);
  const text = lines.slice(0, -1);
  if (/^-?\d{16}/.test(text) && !body.includes(text)) throw new Error(`jq has rounded the number to ${text}`);
  return lines ? text : null;
}

function requests(named: string, filter?: string): Subject {
  const sent = ({ network, actions }: Visit, withUsed: boolean) => network.recent(named).filter(({ usedAt = actions }) => withUsed || usedAt === actions);
  async function bodyOf({ request }: Sent, mayBePartial: boolean): Promise<Reading | null> {
    const [body, headers] = [request.postData(), await request.allHeaders()];
    // Playwright is told nothing of a file's bytes.
    const isWhole = body === null ? !headers["content-type"] && !Number(headers["content-length"]) : !/; filename="[^"]/.test(body);
    if (!isWhole && !mayBePartial) throw new Error("a part of the request's body cannot be read");
    const text = filter ? await jq(filter, body ?? "") : (body ?? "");
    return text === null ? null : { text };
  }
  async function read(visit: Visit) {
    const newest = sent(visit, true).at(-1);
    return newest ? bodyOf(newest, false) : null;
  }
  return { what: `sent ${named}`, read, sent, bodyOf };
}

export const the = {
  sent: requests,

  storage: (key: string) => subject("storage", key, ({ page }) => page.evaluate((name) => localStorage.getItem(name), key)),

  clipboard: () => subject("clipboard", "", ({ page }) => page.evaluate(() => navigator.clipboard.readText())),

  url: (match: Match = {}): Subject => ({
    ...subject("url", match, async ({ page }) => (addressFits(page.url(), match) ? page.url() : null)),
    cameAt: ({ navigatedAt }) => navigatedAt,
  }),

  title: (match: Match = {}) =>
    subject("title", match, ({ page }) => page.title().then((title) => (fits(title, match) ? title : null))),

  dialog: (match: Match) =>
    subject("dialog", match, async ({ lastDialog }) => (lastDialog !== undefined && fits(lastDialog, match) ? lastDialog : null)),

  download: (match: Match) =>
    subject("download", match, async ({ downloads, actions }) => {
      const download = downloads.filter(({ name, usedAt = actions }) => fits(name, match) && usedAt === actions).at(-1);
      if (download) download.usedAt = actions;
      return download && readFileSync(download.path, "utf8");
    }),

  cookie: (name: string) =>
    subject("cookie", name, async ({ page }) => (await page.context().cookies()).find((cookie) => cookie.name === name)?.value),

  file: (path: string) => subject("file", path, async () => (existsSync(path) ? readFileSync(path, "utf8") : null)),

  value: (value: string) => subject("value", value, async () => value),

  /** Needs `jq` on PATH. */
  json: (filter: string) => subject("json", filter, async (visit) => (await jq(filter, await visit.responseBody())) ?? Promise.reject(new Error("found no value"))),

  /** Needs `sqlite3` on PATH. */
  sql: (query: string, database: string) =>
    subject("sql", query, async () => {
      const options = ["-safe", "-readonly", "-ascii", "-noheader", "-nullvalue", "\x1d", "-cmd", ".timeout 2000"];
      // Without this, a misspelt "name" is read as a string. It answers with one line.
      const strict = ["-cmd", ".dbconfig dqs_dml off"];
      const rows = (await output("sqlite3", [...options, ...strict, database, `/**/ ${query}`])).replace(/^.*\n/, "");
      const [first] = rows.split("\x1e")[0].split("\x1f");
      if (!rows || first === "\x1d") throw new Error("found no row, or NULL");
      return first;
    }),
};
