// Typing into fields, choosing options and giving files.
import type { Locator } from "@playwright/test";
import { collapse } from "./conditions";
import { readElement } from "./targets";

export type Typing = { keys?: "each"; append?: boolean; caret?: false; confirm?: boolean };

const PICKERS = /^(date|datetime-local|month|week|time|range|color)$/;

/** Every character is a key. A plain Enter might send the form. */
export async function typeInto(field: Locator, text: string, { keys, append }: Typing, timeout: number) {
  const { keyboard } = field.page();
  const kind = await field.evaluate((element) => (element as HTMLInputElement).type, null, { timeout });
  if (PICKERS.test(kind)) return field.fill(text, { timeout });
  await field.press(append ? "ControlOrMeta+End" : "ControlOrMeta+a", { timeout });
  if (!text) return append ? undefined : keyboard.press("Delete");
  for (const [place, line] of text.split("\n").entries()) {
    if (place) await keyboard.press(kind === "textarea" && !keys ? "Shift+Enter" : "Enter");
    await keyboard.type(line);
  }
}

/** A combobox must show each choice, as whole words. */
export async function confirmChosen(control: Locator, choices: string[]): Promise<void> {
  const shown = collapse((await readElement(control)).text);
  const missing = choices.find((choice) => !`, ${shown}, `.includes(`, ${collapse(choice)}, `));
  if (missing !== undefined) throw new Error(`no effect: the list shows "${shown}", and not "${missing}"`);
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
