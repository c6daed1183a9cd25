// Typing into fields, choosing options and giving files.
import type { Locator } from "@playwright/test";
import { collapse } from "./conditions";
import { readElement } from "./targets";

export type Typing = { keys?: "each"; append?: boolean; confirm?: boolean };

const PICKERS = /^(date|datetime-local|month|week|time|range|color)$/;

/** Ends with a key event, which suggestion lists wait for. */
export async function typeInto(field: Locator, text: string, { keys, append }: Typing, timeout: number) {
  const { keyboard } = field.page();
  const kind = await field.evaluate((element) => (element as HTMLInputElement).type, null, { timeout });
  if (PICKERS.test(kind)) return field.fill(text, { timeout });
  await field.press(append ? "ControlOrMeta+End" : "ControlOrMeta+a", { timeout });
  if (!text) return append ? undefined : keyboard.press("Delete");
  const characters = [...text];
  const atOnce = keys === "each" ? 0 : text.endsWith("\n") ? characters.length : characters.length - 1;
  if (atOnce) await keyboard.insertText(characters.slice(0, atOnce).join(""));
  await keyboard.type(characters.slice(atOnce).join(""));
}

/** Every character must have arrived in order. A mask may add punctuation, and nothing else. */
export async function confirmTyped(field: Locator, wanted: string): Promise<void> {
  const found = collapse((await readElement(field)).text);
  let rest = collapse(wanted);
  let stray = false;
  for (const character of found) {
    if (rest.startsWith(character)) rest = rest.slice(character.length);
    else stray ||= /[\p{L}\p{N}]/u.test(character);
  }
  if (rest || stray) throw new Error(`no effect: the field holds ${found.length} characters that are not what was typed`);
}

/** For a <select>, the places of the options with these labels, or else values. Null for any other element. */
export function optionPlaces(element: Element, wanted: string[]): number[] | null {
  if (!(element instanceof HTMLSelectElement)) return null;
  const tidy = (text: string) => text.replace(/\s+/g, " ").trim().normalize("NFC");
  return wanted.map((text) => {
    const labelled = [...element.options].filter((option) => tidy(option.label) === tidy(text));
    const found = labelled.length ? labelled : [...element.options].filter((option) => option.value === text);
    if (found.length !== 1) throw new Error(`${found.length} options are called ${text}`);
    return found[0].index;
  });
}

export async function giveFiles(control: Locator, files: string[], timeout: number): Promise<void> {
  if (await control.evaluate((element) => element.matches("input[type=file i]"), null, { timeout })) {
    return control.setInputFiles(files, { timeout });
  }
  const [chooser] = await Promise.all([control.page().waitForEvent("filechooser", { timeout }), control.click({ timeout })]);
  await chooser.setFiles(files, { timeout });
}
