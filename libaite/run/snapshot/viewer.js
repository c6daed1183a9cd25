// Builds a snapshot again, in a frame where no script runs. The page's policy lets nothing be fetched.
/* global rrwebSnapshot */
'use strict';

const album = JSON.parse(document.getElementById('album').textContent);
const resources = new Map(album.resources.map((resource) => [resource.url, resource]));
const stage = document.querySelector('main');
const chooser = document.getElementById('moment');
const MARGIN = 12;
const MARKS = { target: '3px solid #e11d48', near: '3px dashed #d97706' };
const STILL = '*, ::before, ::after { animation-duration: 0s !important; animation-delay: 0s !important; transition: none !important }';

/** What aite noted of each element. */
const factsOf = new WeakMap();
const pointing = { glow: null, isHeld: false };

/** `seen` are the style sheets that have led here, which may import each other in a circle. */
function textOf({ text = '', url, type }, seen = new Set()) {
  return type === 'text/css' ? adaptStyle(rrwebSnapshot.absolutifyURLs(text, url), new Set([...seen, url])) : text;
}

function dataAddress(url, seen = new Set()) {
  const resource = seen.has(url) ? null : resources.get(url.split('#')[0]);
  if (!resource) return url;
  const { type, base64 } = resource;
  const mark = url.includes('#') && type.includes('svg') ? url.slice(url.indexOf('#')) : '';
  return base64 === undefined ? `data:${type};charset=utf-8,${encodeURIComponent(textOf(resource, seen))}${mark}` : `data:${type};base64,${base64}`;
}

/** No custom element is defined here, and the reader's pointer must not change the page. */
function adaptStyle(text, seen) {
  return text
    .replace(/url\((["']?)((?:https?|blob):[^"')]+)\1\)/g, (_, quote, url) => `url("${dataAddress(url, seen)}")`)
    .replace(/(?<!\\):defined\b/g, ':is(*)')
    .replace(/(?<!\\):hover\b/g, '[aite-hover]');
}

function prepare(node) {
  const { attributes } = node;
  const sheet = node.tagName === 'link' && resources.get(attributes.href);
  if (node.style) attributes._cssText = adaptStyle(album.styles[node.style]);
  else if (sheet) attributes._cssText = textOf(sheet);
  if (attributes?.style) attributes.style = adaptStyle(attributes.style);
  if (node.tagName === 'img' && attributes.src) attributes.src = dataAddress(attributes.src);
  node.childNodes?.forEach(prepare);
}

function raise(element) {
  if (!element.matches('dialog[open]')) return element.showPopover?.();
  element.removeAttribute('open');
  return element.showModal();
}

function finish(element, facts) {
  factsOf.set(element, facts);
  if (facts.raised) raise(element);
  if (facts.mark) element.animate({ outline: [MARKS[facts.mark], MARKS[facts.mark]], outlineOffset: ['2px', '2px'] }, { fill: 'forwards' });
  if (facts.mark) element.setAttribute('aite-mark', facts.mark);
  if (facts.frame && element.contentDocument) build(facts.frame, element.contentDocument);
}

/** A frame inside the sandboxed one is sandboxed too, which the library cannot tell. */
function build(page, doc) {
  const mirror = rrwebSnapshot.createMirror();
  const noted = [];
  const onVisit = (node) => mirror.getMeta(node)?.aite && noted.push(node);
  prepare(page.tree);
  rrwebSnapshot.rebuild(page.tree, { doc, mirror, onVisit, hackCss: false, cache: rrwebSnapshot.createCache(), UNSAFE_allowUnprotectedRebuild: true });
  doc.close();
  doc.documentElement.append(Object.assign(doc.createElement('style'), { textContent: STILL }));
  for (const element of noted) finish(element, mirror.getMeta(element).aite);
  doc.addEventListener('pointerover', point);
  doc.addEventListener('pointerdown', hold);
  for (const type of ['mousedown', 'click', 'auxclick', 'submit']) doc.addEventListener(type, (event) => event.preventDefault());
}

function describe(element) {
  return `<${element.localName}${element.id ? ` id="${element.id}"` : ''}${element.classList.length ? ` class="${element.classList}"` : ''}>`;
}

/** The nearest element that has a target stands for those inside it. */
function point(event) {
  const path = event.composedPath().filter((node) => node.nodeType === Node.ELEMENT_NODE);
  const element = path.find((at) => factsOf.get(at)?.target) ?? path[0];
  if (pointing.isHeld || !element) return;
  const target = factsOf.get(element)?.target;
  pointing.glow?.cancel();
  pointing.glow = element.animate({ outline: ['2px solid #2563eb', '2px solid #2563eb'] }, { fill: 'forwards' });
  document.getElementById('target').textContent = target?.replaceAll(album.test.runid, '{{runid}}') ?? 'No target was kept for this.';
  document.getElementById('element').textContent = describe(element);
}

function hold(event) {
  const wasHeld = pointing.isHeld;
  pointing.isHeld = false;
  point(event);
  pointing.isHeld = !wasHeld;
}

function fit() {
  const frame = stage.querySelector('iframe');
  const scale = Math.min(1, (stage.clientWidth - 2 * MARGIN) / frame.width, (stage.clientHeight - 2 * MARGIN) / frame.height);
  Object.assign(frame.style, { transform: `scale(${scale})`, left: `${(stage.clientWidth - frame.width * scale) / 2}px` });
}

function show() {
  const moment = album.moments.find(({ id }) => `#${id}` === location.hash) ?? album.moments.at(-1);
  const page = JSON.parse(album.pages[moment.page]);
  const iframeAttributes = { width: page.width, height: page.height, title: 'The page as it was' };
  stage.replaceChildren();
  const frame = rrwebSnapshot.createSandboxedIframe({ root: stage, iframeAttributes });
  frame.style.colorScheme = page.isDark ? 'dark' : 'light';
  chooser.value = moment.id;
  document.getElementById('address').textContent = page.url;
  pointing.isHeld = false;
  build(page, frame.contentDocument);
  fit();
}

document.querySelector('h1').textContent = album.test.name;
document.getElementById('back').href = `../report.html#t-${album.test.key}`;
chooser.append(...album.moments.map(({ id, title, source }) => new Option(`${title}: ${source}`, id)));
chooser.addEventListener('change', () => location.replace(`#${chooser.value}`));
addEventListener('hashchange', show);
addEventListener('resize', fit);
show();
