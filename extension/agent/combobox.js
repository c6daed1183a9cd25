// Choosing in a combobox that a library draws: its list, its options, and what it shows after.
/* global ariaOf, catchesUp, choicesIn, collapse, controlOf, elementOf, fieldOf, flatClosest, focusedElement */
/* global foldCase, forgetPage, handleOf, holds, isA, isDisabled, isTextField, isVisible, lineage, matchForms */
/* global nameOf, queryAll, questions, referencedBy, renderedText, roleOf, shellOf, shownChoices, styleOf */
/* global withoutPictures, wordsOfChoice */
"use strict";

const OPTIONS = "[role=option], [role=menuitem], [role=menuitemradio], [role=menuitemcheckbox], [role=treeitem]";
const REMOVERS = "button, [role=button], a, svg, i, [class*=remove i], [class*=close i], [class*=delete i]";

/**
 * The `select` under way: what its control showed and what else bore the labels when it began,
 * every option met since, and the words of those that were picked.
 * @type {{before: string, bystanders: Set<Element>, met: Set<string>, picked: Map<string, string>, isCommand: boolean, paged: boolean}}
 */
let choosing = { before: "", bystanders: new Set(), met: new Set(), picked: new Map(), isCommand: false, paged: false };

/** @param {string} label */
function bearersOf(label) {
  return label.trim() ? matchForms([{ by: "text", value: label }]) : [];
}

/**
 * The part of a control that shows its choices.
 * @param {Element} element
 */
function displayOf(element) {
  const field = fieldOf(element);
  return shellOf(field) ?? (holds(element, field) ? element : field);
}

/** @param {Element} element */
function choiceShown(element) {
  if (roleOf(element) === "listbox") {
    return [...element.querySelectorAll("[aria-selected=true], [aria-checked=true]")].map(renderedText).join(", ");
  }
  const field = fieldOf(element);
  const shown = shownChoices(field) ?? (isTextField(field) ? [field.value] : []);
  return (shown.length || field === element ? shown : []).join(", ") || choicesIn(displayOf(element)).map(wordsOfChoice).join(", ");
}

/** @param {Element} element */
function isExpanded(element) {
  const field = fieldOf(element);
  const stating = [field, element, ...lineage(field).slice(1, 4)].find((at) => ariaOf(at, "aria-expanded") !== null);
  return stating ? ariaOf(stating, "aria-expanded") === "true" : null;
}

/**
 * Where a control says that its options are. Some name an unseen list, and draw the options beside it.
 * @param {Element} element
 * @returns {Element[]}
 */
function listsOf(element) {
  if (roleOf(element) === "listbox") return [element];
  const named = [element, fieldOf(element)].flatMap((at) => [...referencedBy(at, "aria-controls"), ...referencedBy(at, "aria-owns")]);
  return named.map((list) => lineage(list).slice(0, 3).find((at) => !holds(at, element) && isVisible(at)) ?? list);
}

/**
 * The options on show. Those without a role are known by their words, and by having just come.
 * @param {Element} element
 * @param {string} label
 */
function optionsOnShow(element, label) {
  const lists = listsOf(element);
  const isListed = (/** @type {Element} */ at) => !lists.length || lists.some((list) => holds(list, at));
  const options = queryAll(OPTIONS).filter((option) => isListed(option) && isVisible(option) && !choosing.bystanders.has(option));
  if (options.length) return options;
  const isOption = (/** @type {Element} */ at) => isListed(at) && (lists.length > 0 || (!choosing.bystanders.has(at) && !holds(displayOf(element), at)));
  const found = bearersOf(label).filter(isOption);
  return found.length ? found : lists.flatMap((list) => (isVisible(list) ? choicesIn(list) : []));
}

/**
 * By its whole label, else by its value, else by one of its lines, else by its words alone.
 * @param {Element[]} options
 * @param {string} label
 */
function optionsCalled(options, label) {
  const wanted = collapse(label);
  /** @type {((option: Element) => boolean)[]} */
  const tests = [
    (option) => [nameOf(option), renderedText(option)].includes(wanted),
    (option) => ["value", "data-value"].some((name) => option.getAttribute(name) === label),
    (option) => choicesIn(option).slice(0, 1).some((line) => renderedText(line) === wanted && styleOf(line).display !== "inline"),
    (option) => wanted !== "" && withoutPictures(renderedText(option)) === wanted,
  ];
  return tests.map((test) => options.filter(test)).find((found) => found.length) ?? [];
}

/**
 * @param {string} text
 * @param {string} label
 * @returns {string | null} the text without the label, if that stands in it as whole words
 */
function withoutLabel(text, label) {
  const escaped = label.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${escaped}(?![\\p{L}\\p{N}])`, "iu");
  return label && pattern.test(text) ? text.replace(pattern, " ") : null;
}

/**
 * Which of the known options a text names, the longest first, and the words that are left.
 * @param {string} text
 * @param {string[]} labels
 */
function optionsIn(text, labels) {
  const named = new Set();
  for (const label of [...new Set([...choosing.met, ...labels])].sort((a, b) => b.length - a.length)) {
    const rest = withoutLabel(text, label);
    if (rest !== null) named.add(label);
    text = rest ?? text;
  }
  return { named, rest: text.match(/\p{L}+/gu) ?? [] };
}

/**
 * Whether the control shows these choices, or with `remove` lacks them, and nothing else has changed.
 * @param {Element} element
 * @param {string[]} labels
 * @param {boolean} remove
 */
function showsChoices(element, labels, remove) {
  // An option may be shown by its label, or by all its words.
  const spellings = labels.map((label) => [collapse(label), choosing.picked.get(label) ?? collapse(label)]);
  const known = spellings.flat();
  const [was, now] = [optionsIn(choosing.before, known), optionsIn(choiceShown(element), known)];
  if (remove) return known.every((label) => !now.named.has(label)) && [...was.named].every((label) => known.includes(label) || now.named.has(label));
  const familiar = foldCase(`${choosing.before} ${nameOf(element)} ${known.join(" ")}`);
  return (
    spellings.every((ways) => ways.some((label) => now.named.has(label))) &&
    [...now.named].every((label) => known.includes(label) || was.named.has(label)) &&
    now.rest.every((word) => familiar.includes(foldCase(word)))
  );
}

/**
 * A control may say only "2 selected", or put its chips beside itself.
 * @param {Element} element
 * @param {string[]} labels
 */
function impliesChoices(element, labels) {
  const shown = choiceShown(element);
  const isMarked = (/** @type {string} */ label) => optionsCalled(optionsOnShow(element, label), label).some(isHeldOption);
  if (/\d/.test(shown) && shown !== choosing.before && labels.every(isMarked)) return true;
  const around = lineage(displayOf(element)).slice(0, 4).findLast((at) => !isA(at, "body, html, form, main")) ?? element;
  const isChip = (/** @type {Element} */ at) =>
    holds(around, at) && !choosing.bystanders.has(at) && !flatClosest(at, OPTIONS) && !listsOf(element).some((list) => holds(list, at));
  return !shown && !choosing.before && labels.every((label) => bearersOf(label).some(isChip));
}

/** @param {Element} option */
function isHeldOption(option) {
  return isA(option, "[aria-multiselectable=true] [aria-selected=true], [role=menuitemcheckbox][aria-checked=true]");
}

/**
 * The button by which a chip is taken out.
 * @param {Element} element
 * @param {string} label
 */
function removerOf(element, label) {
  const display = displayOf(element);
  const choices = choicesIn(display);
  const words = choices.find((choice) => wordsOfChoice(choice) === collapse(label));
  const isOwn = (/** @type {Element} */ at) => at !== display && holds(display, at) && !at.querySelector("input") && choices.every((other) => other === words || !holds(at, other));
  const chip = words && lineage(words).filter(isOwn).pop();
  return chip && [...chip.querySelectorAll(REMOVERS)].findLast((at) => !holds(at, words) && isVisible(at));
}

/** @param {{handle: number, labels: string[]}} question */
questions.beginChoosing = ({ handle, labels }) => {
  const element = elementOf(handle);
  if (!element) return { gone: true };
  const isOpen = roleOf(element) === "listbox" || isExpanded(element);
  const bystanders = new Set(isOpen ? [] : labels.flatMap(bearersOf));
  choosing = { before: choiceShown(element), bystanders, met: new Set(), picked: new Map(), isCommand: false, paged: false };
  return {};
};

/**
 * How a combobox stands towards one label, before its list is looked at.
 * @param {{handle: number, label: string}} question
 */
questions.stance = ({ handle, label }) => {
  const element = elementOf(handle);
  if (!element) return { gone: true };
  const remover = removerOf(element, label);
  const hasList = roleOf(element) === "listbox" || (isExpanded(element) ?? (choosing.picked.size > 0 && optionsOnShow(element, "").length > 0));
  return {
    open: hasList && !isDisabled(controlOf(element)),
    // A second click would take a chip out again.
    held: Boolean(remover) && isA(fieldOf(element), "input") && !isA(/** @type {Element} */ (remover), "[class*=clear i], [class*=clear i] *"),
    shown: optionsIn(choiceShown(element), [collapse(label)]).named.has(collapse(label)),
    remover: remover && handleOf(remover),
    text: choiceShown(element),
  };
};

/**
 * The options with this label, and the field in which to search for more.
 * @param {{handle: number, label: string}} question
 */
questions.offered = ({ handle, label }) => {
  const element = elementOf(handle);
  if (!element) return { gone: true };
  const options = optionsOnShow(element, label);
  const found = optionsCalled(options, label);
  for (const option of options.slice(0, 500)) choosing.met.add(renderedText(option));
  if (found.length === 1) {
    choosing.picked.set(label, renderedText(found[0]));
    choosing.isCommand = /^menuitem/.test(roleOf(found[0]) ?? "") && roleOf(element) !== "combobox";
  }
  const search = [fieldOf(element), focusedElement()].find((at) => at && isA(at, "input:not([readonly], [inputmode=none])") && isTextField(at));
  return {
    handles: found.map(handleOf),
    chosen: found.some(isHeldOption),
    search: search ? handleOf(search) : undefined,
    all: options.slice(0, 30).map(renderedText).join(", "),
  };
};

/**
 * A long list draws only what is in view. Goes to its top, and then down a page each time.
 * @param {{handle: number}} question
 */
questions.pageOptions = async ({ handle }) => {
  const element = elementOf(handle);
  if (!element) return { gone: true };
  const [option] = optionsOnShow(element, "");
  const scrolls = (/** @type {Element} */ at) => at.scrollHeight > at.clientHeight + 1 && styleOf(at).overflowY !== "visible";
  const list = option && lineage(option).slice(1).find((at) => !holds(at, element) && scrolls(at));
  if (!list) return { moved: false };
  const from = list.scrollTop;
  list.scrollTo({ top: !choosing.paged && from ? 0 : from + list.clientHeight * 0.9, behavior: "instant" });
  choosing.paged = true;
  const moved = list.scrollTop !== from;
  await catchesUp(1);
  return { moved };
};

/** @param {{handle: number, labels: string[], remove: boolean}} question */
questions.chosen = ({ handle, labels, remove }) => {
  const element = elementOf(handle);
  if (!element) return { gone: true };
  const text = choiceShown(element);
  return {
    done: choosing.isCommand || showsChoices(element, labels, remove) || (!remove && impliesChoices(element, labels)),
    blind: !text && !choosing.before && !isA(fieldOf(element), "[role=combobox]"),
    text,
  };
};

/**
 * Escape would close a dialog around a list that has closed by itself.
 * @param {{handle: number}} question
 */
questions.staysOpen = async ({ handle }) => {
  const isOpen = () => {
    forgetPage();
    const element = elementOf(handle);
    return Boolean(element && roleOf(element) !== "listbox" && isExpanded(element) && optionsOnShow(element, "").length);
  };
  if (isOpen()) await catchesUp(2);
  return { open: isOpen() };
};
