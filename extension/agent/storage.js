// This origin's storage: single entries for scripts, and all of it as JSON for isolated sessions.
/* global questions */
"use strict";

/** @typedef {{name: string, keyPath: string | string[] | null, unique?: boolean, multiEntry?: boolean}} IndexCopy */
/** @typedef {IndexCopy & {autoIncrement: boolean, indexes: IndexCopy[], rows: Packed}} StoreCopy */
/** @typedef {{name: string, version: number, stores: StoreCopy[]}} DatabaseCopy */
/** @typedef {string | boolean | null | [string, any, any?]} Packed */

/**
 * A page with no site of its own has no storage, and a full one takes no more.
 * @template Q
 * @param {(question: Q) => object | Promise<object>} use
 * @returns {(question: Q) => Promise<object>}
 */
function usingStorage(use) {
  return async (question) => {
    try {
      return await use(question);
    } catch (error) {
      return { refused: error instanceof Error ? error.message : String(error) };
    }
  };
}

questions.stored = usingStorage((/** @type {{key: string}} */ { key }) => ({ value: localStorage.getItem(key) }));

questions.store = usingStorage((/** @type {{key: string, value: string}} */ { key, value }) => {
  localStorage.setItem(key, value);
  return {};
});

questions.storedEntries = usingStorage(() => ({ entries: { ...localStorage } }));

questions.renewStorage = usingStorage((/** @type {{entries: Record<string, string>}} */ { entries }) => {
  for (const [key, value] of Object.entries(entries)) {
    if (localStorage.getItem(key) !== null) localStorage.setItem(key, value);
  }
  return {};
});

questions.clearStorage = usingStorage(() => {
  localStorage.clear();
  sessionStorage.clear();
  return {};
});

/**
 * What IndexedDB can hold, as JSON.
 * @param {any} value
 * @returns {Promise<Packed>}
 */
async function pack(value) {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value !== "object") return [typeof value, String(value)];
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  if (kind === "Date") return [kind, value.getTime()];
  if (kind === "ArrayBuffer") return [kind, [...new Uint8Array(value)]];
  if (ArrayBuffer.isView(value)) return [kind, [...new Uint8Array(value.buffer, value.byteOffset, value.byteLength)]];
  if (value instanceof Blob) return [kind, [...new Uint8Array(await value.arrayBuffer())], { type: value.type, name: Reflect.get(value, "name") }];
  if (/^(Array|Set|Map)$/.test(kind)) return [kind, await Promise.all([...value].map(pack))];
  if (kind === "Object") return [kind, await Promise.all(Object.entries(value).map(pack))];
  throw new Error(`IndexedDB holds a ${kind}, which cannot be copied: leave out isolated:true`);
}

/**
 * @param {Packed} packed
 * @returns {any}
 */
function unpack(packed) {
  if (!Array.isArray(packed)) return packed;
  const [kind, content, details] = packed;
  const bytes = () => new Uint8Array(content).buffer;
  /** @type {Record<string, () => unknown>} */
  const makers = {
    undefined: () => undefined,
    number: () => Number(content),
    bigint: () => BigInt(content),
    Date: () => new Date(content),
    ArrayBuffer: bytes,
    Blob: () => new Blob([bytes()], details),
    File: () => new File([bytes()], details.name, details),
    Array: () => content.map(unpack),
    Set: () => new Set(content.map(unpack)),
    Map: () => new Map(content.map(unpack)),
    Object: () => Object.fromEntries(content.map(unpack)),
  };
  return Object.hasOwn(makers, kind) ? makers[kind]() : new (Reflect.get(globalThis, kind))(bytes());
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcomeOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBObjectStore} store
 * @returns {Promise<StoreCopy>}
 */
async function copyStore(store) {
  const { name, keyPath, autoIncrement } = store;
  const indexes = [...store.indexNames].map((index) => store.index(index));
  const described = indexes.map(({ name, keyPath, unique, multiEntry }) => ({ name, keyPath, unique, multiEntry }));
  const [keys, values] = await Promise.all([outcomeOf(store.getAllKeys()), outcomeOf(store.getAll())]);
  return { name, keyPath, autoIncrement, indexes: described, rows: await pack(keys.map((key, at) => [key, values[at]])) };
}

/**
 * @param {IDBDatabaseInfo} info
 * @returns {Promise<DatabaseCopy>}
 */
async function copyDatabase({ name = "" }) {
  const database = await outcomeOf(indexedDB.open(name));
  const stores = [...database.objectStoreNames].map((store) => copyStore(database.transaction(store).objectStore(store)));
  database.close();
  return { name, version: database.version, stores: await Promise.all(stores) };
}

/** @param {DatabaseCopy} copy */
async function pourDatabase({ name, version, stores }) {
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    for (const { name, keyPath, autoIncrement, indexes, rows } of stores) {
      const store = opening.result.createObjectStore(name, { keyPath, autoIncrement });
      for (const index of indexes) store.createIndex(index.name, index.keyPath ?? "", index);
      for (const [key, value] of unpack(rows)) store.put(value, keyPath === null ? key : undefined);
    }
  };
  (await outcomeOf(opening)).close();
}

questions.copyStorage = usingStorage(async () => {
  const entries = Object.entries(localStorage);
  const databases = await Promise.all((await indexedDB.databases()).map(copyDatabase));
  return { entries, databases, empty: entries.length + databases.length === 0 };
});

questions.pourStorage = usingStorage(async (/** @type {{contents: {entries: string[][], databases: DatabaseCopy[]}}} */ { contents }) => {
  for (const [key, value] of contents.entries) localStorage.setItem(key, value);
  await Promise.all(contents.databases.map(pourDatabase));
  return {};
});
