// Typing into fields, choosing options and giving files.
import type { ElementHandle, Locator, Page } from "@playwright/test";
import { collapse } from "./conditions";
import { readElement } from "./targets";

export type Typing = { keys?: "each" | "paste" | "ime"; append?: boolean; caret?: boolean; confirm?: boolean };

const PICKERS = /^(date|datetime-local|month|week|time|range|color)$/;

/** Whether the page leaves the pasting to the browser. */
function offerPaste(element: Element, text: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  return element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true }));
}

/** Playwright would press the key wherever the focus happens to be. */
export function takeFocus(element: HTMLElement): void {
  const taker = element.closest("label")?.control ?? element.closest<HTMLElement>("a[href], button, summary, [contenteditable]") ?? element;
  taker.focus();
  if (!taker.matches("body, :focus-within")) throw new Error("the element does not take the focus");
}

/** Only Chromium can. */
async function compose(page: Page, text: string): Promise<void> {
  const session = await page.context().newCDPSession(page);
  await session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  await page.keyboard.insertText(text);
  await session.detach();
}

/** Every character is a key. A plain Enter might send the form. */
export async function typeInto(field: Locator, text: string, { keys, append, caret }: Typing, timeout: number) {
  const { keyboard } = field.page();
  const kind = await field.evaluate((element) => (element as HTMLInputElement).type, null, { timeout });
  if (PICKERS.test(kind)) return field.fill(text, { timeout });
  await (caret ? field.focus({ timeout }) : field.press(append ? "ControlOrMeta+End" : "ControlOrMeta+a", { timeout }));
  if (!text) return append || caret ? undefined : keyboard.press("Delete");
  if (keys === "ime") return compose(field.page(), text);
  if (keys === "paste") return (await field.evaluate(offerPaste, text)) ? keyboard.insertText(text) : undefined;
  for (const [place, line] of text.split("\n").entries()) {
    if (place) await keyboard.press(kind === "textarea" && !keys ? "Shift+Enter" : "Enter");
    await keyboard.type(line);
  }
}

/** A combobox must show each choice, as whole words; or none of them, if they were `removed`. */
export async function confirmChosen(control: Locator, choices: string[], removed = false): Promise<void> {
  const shown = collapse((await readElement(control)).text);
  const wrong = choices.find((choice) => `, ${shown}, `.includes(`, ${collapse(choice)}, `) === removed);
  if (wrong !== undefined) throw new Error(`no effect: the list shows "${shown}", ${removed ? "with" : "and not"} "${wrong}"`);
}

/** A <select> that has gone, as when the choice loads a page, has taken nothing back. */
export async function confirmSelected(list: ElementHandle, places: number[]): Promise<void> {
  const holds = (element: HTMLSelectElement, wanted: number[]) => !element.isConnected || wanted.every((place) => element.options[place]?.selected);
  if (!(await list.evaluate(holds, places).catch(() => true))) throw new Error("no effect: the list took the choice back");
}

export async function confirmInserted(field: Locator, before: string, text: string): Promise<void> {
  const found = collapse((await readElement(field)).text);
  if (!found.includes(collapse(text)) || found === collapse(before)) throw new Error("no effect: the field lacks what was typed");
}

/** Every character must have arrived in order. A mask may add punctuation, and nothing else; a rich-text editor has no mask. */
export async function confirmTyped(field: Locator, wanted: string): Promise<void> {
  const found = collapse((await readElement(field)).text);
  let rest = collapse(wanted);
  let stray = false;
  for (const character of found) {
    if (rest.startsWith(character)) rest = rest.slice(character.length);
    else stray ||= /[\p{L}\p{N}]/u.test(character);
  }
  stray ||= found.replaceAll(" ", "") !== collapse(wanted).replaceAll(" ", "") && (await field.evaluate((element: HTMLElement) => element.isContentEditable));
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
