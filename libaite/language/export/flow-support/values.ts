// Values from outside the script, and putting values into JSON, jq, forms and SQL as data.
import { createHmac } from "node:crypto";
import { dirname, resolve } from "node:path";
import { test } from "@playwright/test";

export function env(name: string): string {
  const value = process.env[name];
  if (value === undefined) throw new Error(`the environment variable ${name} is not set`);
  return value;
}

/** A path from the folder of the running spec. */
export function beside(...parts: string[]): string {
  return resolve(dirname(test.info().file), ...parts);
}

/** The six-digit one-time code (RFC 6238) for the base32 key in an environment variable. */
export function totp(name: string): string {
  const key = env(name).toUpperCase().replace(/[\s=-]/g, "");
  if (!/^[A-Z2-7]+$/.test(key)) throw new Error(`${name} does not hold a base32 key`);
  const bits = [...key].map((c) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".indexOf(c).toString(2).padStart(5, "0"));
  const bytes = Buffer.from((bits.join("").match(/.{8}/g) ?? []).map((byte) => parseInt(byte, 2)));
  const counter = Buffer.alloc(8);
  counter.writeUInt32BE(Math.floor(Date.now() / 30000), 4);
  const digest = createHmac("sha1", bytes).update(counter).digest();
  return String((digest.readUInt32BE(digest[19] & 15) & 0x7fffffff) % 1e6).padStart(6, "0");
}

/** Whether JSON or jq text ends inside a string. jq's \(…) is code inside a string. */
function endsInString(text: string): boolean {
  const closesIntoString: boolean[] = [];
  let inString = false;
  for (const [part] of text.matchAll(/\\.?|["()]/gs)) {
    if (part === "\\") throw new Error("a value cannot follow a backslash");
    if (part === '"') inString = !inString;
    else if (part === (inString ? "\\(" : "(")) {
      closesIntoString.push(inString);
      inString = false;
    } else if (part === ")" && !inString) inString = closesIntoString.pop() ?? false;
  }
  return inString;
}

function isJsonValue(text: string): boolean {
  try {
    return typeof JSON.parse(text) !== "string";
  } catch {
    return false;
  }
}

/** A JSON body or a jq filter. */
export function json(pieces: TemplateStringsArray, ...values: string[]): string {
  return values.reduce((text, value, at) => {
    const quoted = JSON.stringify(value);
    return text + (endsInString(text) ? quoted.slice(1, -1) : isJsonValue(value) ? value : quoted) + pieces[at + 1];
  }, pieces[0]);
}

/** A form's body. */
export function form(pieces: TemplateStringsArray, ...values: string[]): string {
  return values.reduce((text, value, at) => text + encodeURIComponent(value) + pieces[at + 1], pieces[0]);
}

/** Closed literals, names and comments; then, as a group, one that is still open at the end. */
const SQL_QUOTES = /'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--[^\n]*\n|\/\*.*?\*\/|((?:['"`[]|--|\/\*).*)/gs;

/** A query for SQLite. Each value becomes a literal, or part of the literal that it stands in. */
export function sql(pieces: TemplateStringsArray, ...values: string[]): string {
  return values.reduce((text, value, at) => {
    const open = [...text.matchAll(SQL_QUOTES)].at(-1)?.[1];
    if (open && open[0] !== "'") throw new Error("in SQL a value stands alone or inside 'single quotes'");
    const escaped = value.replaceAll("'", "''");
    const isNumber = /^-?(0|[1-9]\d{0,14})(\.\d*[1-9])?$/.test(value);
    return text + (open ? escaped : isNumber ? ` (${value}) ` : ` '${escaped}' `) + pieces[at + 1];
  }, pieces[0]);
}
