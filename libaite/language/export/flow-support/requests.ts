// HTTP calls with the current visitor's cookies.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { APIRequestContext } from "@playwright/test";
import { beside } from "./values";

export type Call = {
  json?: string;
  body?: string;
  form?: boolean;
  basic?: string;
  header?: string[];
  /** "field=path", with paths from `folder`. */
  file?: string[];
  folder?: string;
  status?: number;
};

function split(text: string, separator: string): [string, string] {
  const at = text.indexOf(separator);
  if (at < 0) throw new Error(`a "${separator}" is missing`);
  return [text.slice(0, at).trim(), text.slice(at + 1).trim()];
}

export function headersOf(lines: string[] = []): Record<string, string> {
  return Object.fromEntries(lines.map((line) => split(line, ":")).map(([name, value]) => [name.toLowerCase(), value]));
}

export function checkStatus(url: string, found: number, wanted: number | undefined, highestGood: number): void {
  if (wanted ? found !== wanted : found > highestGood) throw new Error(`${url} answered ${found}, not ${wanted ?? "success"}`);
}

/** Returns the response's body. */
export async function send(client: APIRequestContext, method: string, url: string, call: Call, timeout: number) {
  const headers: Record<string, string> = {};
  if (call.json !== undefined) headers["content-type"] = "application/json";
  if (call.body !== undefined) headers["content-type"] = call.form ? "application/x-www-form-urlencoded" : "text/plain";
  if (call.basic !== undefined) headers.authorization = `Basic ${Buffer.from(call.basic).toString("base64")}`;
  Object.assign(headers, headersOf(call.header));
  const multipart = call.file && new FormData();
  for (const [field, path] of (call.file ?? []).map((file) => split(file, "="))) {
    multipart!.append(field, new File([readFileSync(beside(call.folder ?? ".", path))], basename(path)));
  }
  const body = call.json ?? call.body;
  const data = body === undefined ? undefined : Buffer.from(body);
  const maxRedirects = Math.floor((call.status ?? 0) / 100) === 3 ? 0 : undefined;
  const response = await client.fetch(url, { method, headers, data, multipart, maxRedirects, timeout });
  checkStatus(url, response.status(), call.status, 299);
  return response.text();
}
