// Conveniences only: the report reads, and its buttons work, with scripts turned off.

const filter = /** @type {HTMLInputElement} */ (document.getElementById('filter'));
const noMatch = /** @type {HTMLElement} */ (document.getElementById('no-match'));

function applyFilter() {
  const words = filter.value.toLowerCase().split(/\s+/);
  for (const section of document.querySelectorAll('section')) {
    const heading = section.querySelector('h2')?.textContent;
    for (const test of section.querySelectorAll('article')) {
      const parts = test.querySelectorAll('summary, .intent, .values, .message, .suggestion > ul, .listing .failed');
      const text = `${heading} ${[...parts].map((part) => part.textContent).join(' ')}`.toLowerCase();
      test.hidden = !words.every((word) => text.includes(word));
    }
    section.hidden = !section.querySelector('article:not([hidden])');
  }
  noMatch.hidden = Boolean(document.querySelector('section:not([hidden])'));
}

function openLinkedTest() {
  const test = document.getElementById(location.hash.slice(1));
  if (!test?.matches('article')) return;
  test.querySelector('details')?.setAttribute('open', '');
  test.querySelector('summary')?.focus({ preventScroll: true });
  test.scrollIntoView();
}

/** @param {Element} button */
async function copyCommand(button) {
  const code = /** @type {Element} */ (button.previousElementSibling);
  getSelection()?.selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent ?? '');
    button.textContent = 'Copied';
  } catch {
    button.textContent = 'Selected';
  }
  setTimeout(() => (button.textContent = 'Copy'), 1500);
}

/** @param {number} by 1 for the next test, -1 for the one before */
function moveFocus(by) {
  const tests = [...document.querySelectorAll('article:not([hidden])')];
  const current = tests.findIndex((test) => test.contains(document.activeElement));
  const next = tests[Math.max(current + by, 0)];
  next?.querySelector('summary')?.focus({ preventScroll: true });
  next?.scrollIntoView();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.target === filter || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === 'j' || event.key === 'k') moveFocus(event.key === 'j' ? 1 : -1);
  if (event.key !== '/') return;
  event.preventDefault();
  filter.focus();
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const output = /** @type {HTMLOutputElement} */ (form.querySelector('output'));
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = 'true';
  output.value = event.submitter?.dataset.busy ?? 'Saving…';
}

filter.hidden = !document.querySelector('article');
filter.addEventListener('input', applyFilter);
addEventListener('hashchange', openLinkedTest);
addEventListener('keydown', onKey);
addEventListener('submit', onSubmit);
addEventListener('click', ({ target }) => {
  if (target instanceof Element && target.matches('.copy')) copyCommand(target);
});
openLinkedTest();
