// Roles, after WAI-ARIA 1.2 and the HTML Accessibility API Mappings.
/* global attributeOf, flatClosest, flatParent, isA, isEditingHost, queryAll, remembering, surveyOf, tagOf */
/* exported ariaOf, candidatesForRole, canonicalRole, isAriaHidden, roleOf */
"use strict";

const ARIA_ROLES = new Set(
  `alert alertdialog application article banner blockquote button caption cell checkbox code columnheader
  combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure form
  generic grid gridcell group heading img insertion link list listbox listitem log main mark marquee math menu
  menubar menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation
  progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider
  spinbutton status strong subscript superscript switch tab table tablist tabpanel term textbox time timer
  toolbar tooltip tree treegrid treeitem`.split(/\s+/),
);

/** The tags that may have each role without saying so. @type {Record<string, string>} */
const TAGS_BY_ROLE = {
  article: "article",
  banner: "header",
  blockquote: "blockquote",
  button: "button input summary",
  caption: "caption figcaption",
  cell: "td",
  checkbox: "input",
  code: "code",
  columnheader: "th",
  combobox: "select input",
  complementary: "aside",
  contentinfo: "footer",
  definition: "dd",
  deletion: "del s",
  dialog: "dialog",
  emphasis: "em",
  figure: "figure",
  form: "form",
  gridcell: "td",
  group: "fieldset details optgroup address hgroup",
  heading: "h1 h2 h3 h4 h5 h6",
  img: "img svg",
  insertion: "ins",
  link: "a area",
  list: "ul ol menu",
  listbox: "select datalist",
  listitem: "li",
  main: "main",
  mark: "mark",
  math: "math",
  meter: "meter",
  navigation: "nav",
  option: "option",
  paragraph: "p",
  progressbar: "progress",
  radio: "input",
  region: "section",
  row: "tr",
  rowgroup: "thead tbody tfoot",
  rowheader: "th",
  search: "search",
  searchbox: "input",
  separator: "hr",
  slider: "input",
  spinbutton: "input",
  status: "output",
  strong: "strong",
  subscript: "sub",
  superscript: "sup",
  table: "table",
  term: "dt dfn",
  textbox: "input textarea",
  time: "time",
};

const ROLE_BY_TAG = new Map(
  Object.entries(TAGS_BY_ROLE).flatMap(([role, tags]) => tags.split(" ").map((tag) => [tag, role])),
);

/** @type {Record<string, string>} */
const ROLE_BY_INPUT_TYPE = {
  button: "button",
  submit: "button",
  reset: "button",
  image: "button",
  file: "button",
  checkbox: "checkbox",
  radio: "radio",
  range: "slider",
  number: "spinbutton",
  hidden: "",
};

/**
 * What a custom element says of itself through ElementInternals. Only the page's world can read
 * that, so the witness answers.
 * @type {(element: Element) => Record<string, string | null>}
 */
const internalsOf = remembering((element) => {
  /** @type {Record<string, string | null>} */
  let told = {};
  const hear = (/** @type {Event} */ event) => (told = JSON.parse(/** @type {CustomEvent} */ (event).detail));
  element.addEventListener("aite:internals", hear);
  element.dispatchEvent(new Event("aite:asked"));
  element.removeEventListener("aite:internals", hear);
  return told;
});

/**
 * @param {Element} element
 * @param {string} name `role`, or an aria- attribute
 */
function ariaOf(element, name) {
  return attributeOf(element, name) ?? (tagOf(element).includes("-") ? (internalsOf(element)[name] ?? null) : null);
}

/** @param {Element} element */
function hasOwnName(element) {
  return ["aria-label", "aria-labelledby", "title"].some((name) => attributeOf(element, name)?.trim());
}

/** @param {Element} element */
function isPageWide(element) {
  const sectioning = "article, aside, main, nav, section, [role=article], [role=main], [role=region]";
  return !flatClosest(flatParent(element), sectioning);
}

/** @param {Element} header */
function headerRole(header) {
  const scope = header.getAttribute("scope")?.toLowerCase();
  if (scope) return scope.startsWith("row") ? "rowheader" : "columnheader";
  const besideData = header.parentElement?.querySelector(":scope > td") && !header.closest("thead");
  return besideData ? "rowheader" : "columnheader";
}

/** Tags whose role depends on their attributes or place. @type {Record<string, (element: any) => string>} */
const ROLE_RULES = {
  a: (link) => (link.hasAttribute("href") ? "link" : ""),
  area: (link) => (link.hasAttribute("href") ? "link" : ""),
  header: (header) => (isPageWide(header) ? "banner" : ""),
  footer: (footer) => (isPageWide(footer) ? "contentinfo" : ""),
  section: (section) => (hasOwnName(section) ? "region" : ""),
  img: (image) => (image.getAttribute("alt") === "" && !hasOwnName(image) ? "none" : "img"),
  select: (select) => (select.multiple || select.size > 1 ? "listbox" : "combobox"),
  td: (cell) => (/grid/.test(cell.closest("table")?.getAttribute("role") ?? "") ? "gridcell" : "cell"),
  th: headerRole,
  input: (input) =>
    ROLE_BY_INPUT_TYPE[input.type] ?? (input.list ? "combobox" : input.type === "search" ? "searchbox" : "textbox"),
};

/** @param {Element} element */
function implicitRole(element) {
  const tag = tagOf(element);
  if (/^(tr|td|th|thead|tbody|tfoot|li)$/.test(tag)) {
    const owner = element.closest(tag === "li" ? "ul, ol, menu" : "table");
    if (owner && roleOf(owner) === "none") return "none";
  }
  const role = Object.hasOwn(ROLE_RULES, tag) ? ROLE_RULES[tag](element) : ROLE_BY_TAG.get(tag);
  return role || (isEditingHost(element) ? "textbox" : "");
}

/** @param {string} role */
function canonicalRole(role) {
  const lower = role.toLowerCase();
  return lower === "presentation" ? "none" : lower === "image" ? "img" : lower;
}

/**
 * @param {Element} element
 * @returns {string} "" for none in particular
 */
function roleOf(element) {
  const listed = ariaOf(element, "role")?.split(/\s+/).map(canonicalRole);
  const stated = listed?.find((role) => ARIA_ROLES.has(role));
  // An element that takes the focus, or has a name, cannot give up its role.
  const keepsRole = stated === "none" && isA(element, "a[href], button, input, select, textarea, [tabindex], [aria-label]");
  return stated && !keepsRole ? stated : implicitRole(element);
}

/** @type {(element: Element) => boolean} */
const isAriaHidden = remembering((element) => {
  const parent = flatParent(element);
  return attributeOf(element, "aria-hidden") === "true" || (parent !== null && isAriaHidden(parent));
});

/**
 * Every element that could have the role.
 * @param {string} role
 */
function candidatesForRole(role) {
  const tags = Object.hasOwn(TAGS_BY_ROLE, role) ? TAGS_BY_ROLE[role].split(" ") : [];
  const selector = ["[role]", ...tags, ...(role === "textbox" ? ["[contenteditable]"] : [])].join(",");
  return [...new Set([...queryAll(selector), ...surveyOf(document).custom])];
}
