// usage: node tests/platform-table.js > extension/witness/platform.js
// Prints the witness's table of the platform's asynchronous calls, from the standards' own interface
// definitions. `make lint` holds the file to it.
const idl = require('@webref/idl');

// These wait for a person or a device that no test has, or run where no page's script does.
const OTHER_SPECS = new RegExp(
  '^(anchors|attribution|bluetooth.*|contact-picker|css-layout-api|css-parser-api|device-attributes|digital-goods|' +
    'element-capture|eyedropper-api|fenced-frame|gamepad.*|hid|ink-enhancement|managed-configuration|mediacapture-(?!streams).*|' +
    'model-element|payment-request|portals|presentation-api|remote-playback|screen-capture|secure-payment-confirmation|' +
    'serial|testutils|usb|web-based-payment-handler|web-nfc|webmidi|webxr.*|window-management)$',
);
// The witness follows these in a way of their own, or the work that settles them.
const FOLLOWED_ELSEWHERE =
  /^(fetch|Response\.(?!clone)\w+|Scheduler\.postTask|requestAnimationFrame|queueMicrotask|(Element\.)?scroll\w*|CustomElementRegistry\.\w+|Observable\.\w+)$/;
// Their callback is kept for events to come, and is no answer to the call.
const SUBSCRIBING = /^(MediaSession\.setActionHandler|LaunchQueue\.setConsumer|Subscriber\.addTeardown|NavigationPrecommitController\.addHandler|\w+\.register\w+|register\w+)$/;
const GLOBALS = /^(Window|\w*GlobalScope)$/;

function takesCallback(member, callbacks) {
  const names = (type) => (Array.isArray(type.idlType) ? type.idlType.flatMap(names) : type.idlType);
  return member.arguments.some((argument) => [names(argument.idlType)].flat().some((name) => callbacks.has(name)));
}

function entriesOf(member, callbacks) {
  if (member.type === 'async_iterable') return ['@', 'values', 'keys', 'entries'].map((name) => ['ITERATING', name]);
  if (member.type !== 'operation' || !member.name) return [];
  if (takesCallback(member, callbacks)) return [['CALLING_BACK', member.name]];
  return member.idlType.generic === 'Promise' ? [['PROMISING', member.name]] : [];
}

function tablesOf(specs) {
  const all = Object.values(specs).flat();
  const callbacks = new Set(all.filter(({ type }) => type === 'callback').map(({ name }) => name));
  const holdersOf = ({ type, name }) =>
    type === 'interface mixin' ? all.filter(({ includes }) => includes === name).map(({ target }) => target) : [name];
  const definitions = Object.keys(specs).flatMap((spec) => (OTHER_SPECS.test(spec) ? [] : specs[spec]));
  const tables = { PROMISING: {}, CALLING_BACK: {}, ITERATING: {} };
  for (const definition of definitions.filter(({ type }) => /^(interface|namespace)/.test(type))) {
    for (const member of definition.members) {
      for (const holder of holdersOf(definition)) {
        const isStatic = member.special === 'static' || definition.type === 'namespace';
        const key = GLOBALS.test(holder) ? '' : holder + (isStatic ? '.' : '');
        for (const [table, name] of entriesOf(member, callbacks)) {
          const whole = key ? `${holder}.${name}` : name;
          if (!FOLLOWED_ELSEWHERE.test(whole) && !SUBSCRIBING.test(whole)) (tables[table][key] ??= new Set()).add(name);
        }
      }
    }
  }
  return tables;
}

function print(tables) {
  console.log("// The platform's asynchronous calls, by class. tests/platform-table.js writes this file.");
  console.log(`/* exported ${Object.keys(tables).sort().join(', ')} */\n"use strict";`);
  for (const [name, table] of Object.entries(tables)) {
    const rows = Object.keys(table).sort().map((key) => `  "${key}": "${[...table[key]].sort().join(' ')}",`);
    console.log(`\nconst ${name} = {\n${rows.join('\n')}\n};`);
  }
}

idl.parseAll().then(tablesOf).then(print);
