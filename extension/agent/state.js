// Reading an element or the page: text, value, attributes and states.
/* global CONTROLS, INPUT_BUTTONS, SLIDERS, WIDGETS, ariaOf, attributeOf, builtIn, codeEditorOf, collapse */
/* global decoratedText, drawnValue, elementOf, flatClosest, focusedElement, holds, isA, isDecoration */
/* global isVisible, languageOf, nameOf, queryOnce, questions, renderedText, roleOf, shadowOf, styleOf, tagOf */
/* global unburiedText, valueOf */
/* exported TICKS, controlOf, inWords, isDisabled, isEditingHost, isInert, isTextField, openness, textOrValue */
/* exported statesOf, tickOf, tickState */
"use strict";

const TICKS = `input[type=checkbox i], input[type=radio i], [role=checkbox], [role=radio], [role=switch],
  [role=menuitemcheckbox], [role=menuitemradio], [aria-checked], [aria-pressed]`;
const PAGE_TEXT_LIMIT = 20000;

/** @param {Element} element */
function isEditingHost(element) {
  if (!(element instanceof HTMLElement) || element.isContentEditable !== true) return false;
  return element === document.body || !element.parentElement?.isContentEditable;
}

/**
 * @param {Element} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
function isTextField(element) {
  if (element instanceof HTMLTextAreaElement) return true;
  return element instanceof HTMLInputElement && !/^(button|submit|reset|image|file|checkbox|radio|hidden)$/.test(element.type);
}

/**
 * The control that a label, or a part of one, stands for; otherwise the element.
 * @param {Element} element
 * @returns {Element}
 */
function controlOf(element) {
  const nearest = flatClosest(element, `label, ${CONTROLS}`);
  return (nearest instanceof HTMLLabelElement && nearest.control) || element;
}

/**
 * @param {Element} element
 * @returns {Element | null}
 */
function tickOf(element) {
  if (ariaOf(element, "aria-checked") !== null) return element;
  const inner = [...(shadowOf(element) ?? element).querySelectorAll(TICKS)].filter((tick) => !isDecoration(tick));
  return flatClosest(controlOf(element), TICKS) ?? (inner.length === 1 ? inner[0] : null);
}

/**
 * @param {Element} tick
 * @returns {"checked" | "unchecked" | "mixed"}
 */
function tickState(tick) {
  if (tick instanceof HTMLInputElement && /^(checkbox|radio)$/.test(tick.type)) {
    return tick.indeterminate ? "mixed" : tick.checked ? "checked" : "unchecked";
  }
  const stated = (ariaOf(tick, "aria-checked") ?? ariaOf(tick, "aria-pressed"))?.toLowerCase();
  return stated === "mixed" ? "mixed" : stated === "true" ? "checked" : "unchecked";
}

/** @param {Element} element */
function isInert(element) {
  const modals = queryOnce("dialog:modal");
  if (modals.length && !modals.some((modal) => holds(modal, element))) return true;
  return flatClosest(element, "[inert], dialog:modal")?.hasAttribute("inert") ?? false;
}

/** @param {Element} element */
function isDisabled(element) {
  const control = flatClosest(controlOf(element), "button, input, select, textarea, option");
  if (control?.matches(":disabled") || (tagOf(element) !== "fieldset" && isA(element, ":disabled"))) return true;
  const stated = flatClosest(controlOf(element), "[aria-disabled]");
  return isA(element, "fieldset:disabled") || ariaOf(stated ?? element, "aria-disabled") === "true" || isInert(element);
}

/**
 * @param {Element} element
 * @returns {string}
 */
function textOrValue(element) {
  if (isTextField(element)) return element.value;
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map((at) => at.label).join(", ");
  if (element instanceof HTMLInputElement && !isA(element, INPUT_BUTTONS)) {
    return element.files ? [...element.files].map((file) => file.name).join(", ") : element.value;
  }
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement) return String(element.value);
  return renderedText(element);
}

/**
 * The element in a few words, such as: button "Save".
 * @param {Element} element
 */
function inWords(element) {
  const role = roleOf(element);
  const id = attributeOf(element, "id");
  const mark = id ? `#${id}` : builtIn(element, "classList")[0] ? `.${builtIn(element, "classList")[0]}` : "";
  const words = nameOf(element) || renderedText(element);
  const kind = role && role !== "none" && words ? role : tagOf(element) + mark;
  return words ? `${kind} "${words}"` : kind;
}

/**
 * A component, or a wrapper, is as disabled as the one control in it.
 * @param {Element} element
 */
function soleControlIn(element) {
  const inner = isA(element, CONTROLS) ? [] : [...(shadowOf(element) ?? element).querySelectorAll(CONTROLS)].filter(isVisible);
  return inner.length === 1 ? inner[0] : element;
}

/**
 * A number field that holds "1e" has no value, yet is not empty.
 * @param {Element} element
 * @returns {boolean}
 */
function isEmpty(element) {
  if (drawnValue(element) !== null) return drawnValue(element) === "";
  if (textOrValue(element) !== "" || (element instanceof HTMLInputElement && element.validity.badInput)) return false;
  const inner = shadowOf(element) ?? element;
  const fields = [...inner.querySelectorAll("input, textarea")].filter((at) => isTextField(at) && isVisible(at));
  return !inner.querySelector("img, svg, canvas, video") && fields.every(isEmpty);
}

/**
 * What a part, such as a tab's words, belongs to says it too.
 * @param {Element} element
 * @param {string} name
 */
function statedOf(element, name) {
  const control = flatClosest(element, `${WIDGETS}, [${name}]`) ?? element;
  const owner = ariaOf(element, name) !== null ? element : isA(control, WIDGETS) ? control : soleControlIn(element);
  return ariaOf(owner, name)?.toLowerCase();
}

/** @param {Element} element */
function openness(element) {
  const details = isA(element, "details") ? element : flatClosest(element, "summary")?.parentElement;
  const stated = details instanceof HTMLDetailsElement ? String(details.open) : statedOf(element, "aria-expanded");
  return stated === "true" ? ["expanded"] : stated === "false" ? ["collapsed"] : [];
}

/** @param {Element} element */
function loadedness(element) {
  const images = element instanceof HTMLImageElement ? [element] : [...element.querySelectorAll("img")];
  if (images.length !== 1) return [];
  return [images[0].complete && images[0].naturalWidth > 0 ? "loaded" : "not loaded"];
}

/** @param {Element} element */
function markedStatesOf(element) {
  const control = soleControlIn(controlOf(element));
  const isInvalid = !/^(false|)$/.test(ariaOf(control, "aria-invalid") ?? "") || isA(control, ":invalid");
  const isSelected = element instanceof HTMLOptionElement ? element.selected : statedOf(element, "aria-selected") === "true";
  return [
    ...(isSelected ? ["selected"] : []),
    ...(statedOf(element, "aria-pressed") === "true" ? ["pressed"] : []),
    ...(isInvalid ? ["invalid"] : []),
    ...openness(element),
    ...loadedness(element),
  ];
}

/** @param {Element} element */
function statesOf(element) {
  const tick = tickOf(element);
  const focused = focusedElement();
  return [
    isDisabled(element) || isDisabled(soleControlIn(element)) ? "disabled" : "enabled",
    ...(tick ? [tickState(tick)] : []),
    ...(focused === element || focused === controlOf(element) || shadowOf(element)?.activeElement ? ["focused"] : []),
    ...(isEmpty(element) ? ["empty"] : []),
    ...markedStatesOf(element),
  ];
}

/**
 * A second text that a condition may hold for: a control's bare text, or with what styles add.
 * @param {Element} element
 */
function otherReading(element) {
  const text = valueOf(element);
  if (isA(element, SLIDERS) && attributeOf(element, "aria-valuetext")) return attributeOf(element, "aria-valuetext");
  if (isTextField(element) || text.length > 2000) return undefined;
  const other = drawnValue(element) === null && !isA(element, "input, select") ? collapse(decoratedText(element)) : textOrValue(element);
  return other && other !== text ? other : undefined;
}

/** @param {{handle: number, attrs?: string[], styles?: string[], states?: boolean}} question */
questions.read = ({ handle, attrs = [], styles = [], states }) => {
  const element = elementOf(handle);
  if (!element) return { gone: true };
  const present = attrs.filter((name) => element.hasAttribute(name));
  const whole = valueOf(element);
  const text = whole === renderedText(element) && !isTextField(element) ? unburiedText(element) : whole;
  return {
    text,
    also: text === whole ? otherReading(element) : undefined,
    page: !isTextField(element) && !codeEditorOf(element),
    password: isA(element, "input[type=password i]"),
    // These give their value with a decimal point, whatever they show.
    lang: isA(element, `input[type=number i], ${SLIDERS}, progress, meter`) ? "" : languageOf(element),
    attrs: Object.fromEntries(present.map((name) => [name, attributeOf(element, name)])),
    styles: Object.fromEntries(styles.map((name) => [name, computedStyle(element, name)]).filter(([, value]) => value)),
    states: states ? statesOf(element) : [],
  };
};

/** @param {{handles: number[]}} question and what `read` takes */
questions.readEach = ({ handles, ...question }) => {
  const readings = handles.map((handle) => questions.read({ ...question, handle }));
  return readings.some((reading) => "gone" in reading) ? { gone: true } : { readings };
};

/** Letter case decides nothing, since apps differ on it. */
function pageCollator() {
  try {
    return new Intl.Collator(document.documentElement.lang.replaceAll("_", "-"), { sensitivity: "accent" });
  } catch {
    return new Intl.Collator("en", { sensitivity: "accent" });
  }
}

/**
 * How each text sorts against the one before it.
 * @param {{texts: string[]}} question
 */
questions.collate = ({ texts }) => {
  const { compare } = pageCollator();
  return { steps: texts.slice(1).map((text, place) => compare(text, texts[place])) };
};

questions.location = () => ({ url: location.href, title: document.title, lang: document.documentElement?.lang });

/** The cut falls between lines, so that it cannot leave half of a secret unmasked. */
questions.page = () => {
  const whole = document.body?.innerText ?? "";
  const cut = whole.length > PAGE_TEXT_LIMIT ? Math.max(whole.lastIndexOf("\n", PAGE_TEXT_LIMIT), 0) : -1;
  return { url: location.href, title: document.title, text: cut < 0 ? whole : `${whole.slice(0, cut)}\n…` };
};

/**
 * @param {Element} element
 * @param {string} name in CSS's spelling or JavaScript's
 */
function computedStyle(element, name) {
  const property = name.startsWith("--") ? name : name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  return styleOf(element).getPropertyValue(property).trim();
}
