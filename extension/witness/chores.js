// What the browser does for the page in its own time: storage, files, keys and pictures.
/* global apply, begin, carry, enter, follow, listen, now, resume, tell, wrap */
"use strict";

const PROMISING = {
  Blob: "text arrayBuffer bytes",
  Cache: "match matchAll add addAll put delete keys",
  CacheStorage: "open match has delete keys",
  Clipboard: "read readText write writeText",
  CookieStore: "get getAll set delete",
  FileSystemDirectoryHandle: "getFileHandle getDirectoryHandle removeEntry",
  FileSystemFileHandle: "getFile createWritable",
  HTMLImageElement: "decode",
  IDBFactory: "databases",
  Permissions: "query",
  ServiceWorkerContainer: "getRegistration getRegistrations",
  StorageManager: "getDirectory estimate persisted",
  SubtleCrypto: "encrypt decrypt sign verify digest generateKey deriveKey deriveBits importKey exportKey",
};

for (const [owner, names] of Object.entries(PROMISING)) {
  for (const name of names.split(" ")) {
    wrap(Reflect.get(globalThis, owner)?.prototype, name, (native, self, args) =>
      carry(begin("chore", follow(name)), apply(native, self, args)),
    );
  }
}

/**
 * @param {EventTarget} doer
 * @param {string} signature
 * @param {string[]} ends the events, any of which ends it
 */
function followUntil(doer, signature, ends) {
  const work = begin("chore", follow(signature));
  for (const type of ends) apply(listen, doer, [type, () => resume(work), { capture: true, once: true }]);
}

wrap(IDBFactory.prototype, "open", (native, self, args) => {
  const request = apply(native, self, args);
  followUntil(request, "open", ["success", "error", "blocked"]);
  return request;
});

wrap(IDBDatabase.prototype, "transaction", (native, self, args) => {
  const transaction = apply(native, self, args);
  const thread = follow("transaction");
  followUntil(transaction, "transaction", ["complete", "abort"]);
  apply(listen, transaction, ["success", () => enter(thread), true]);
  return transaction;
});

for (const name of ["readAsText", "readAsDataURL", "readAsArrayBuffer", "readAsBinaryString"]) {
  wrap(FileReader.prototype, name, (native, self, args) => {
    apply(native, self, args);
    followUntil(self, name, ["load", "error", "abort"]);
  });
}

for (const name of ["write", "writeText"]) {
  wrap(globalThis.Clipboard?.prototype, name, (native, self, args) => {
    tell({ notice: { copied: true } });
    return apply(native, self, args);
  });
}
for (const type of ["copy", "cut"]) addEventListener(type, () => tell({ notice: { copied: true } }), true);

// A page that keeps asking whether it has loaded is waiting for that as surely as one that listens.
const readyState = Object.getOwnPropertyDescriptor(Document.prototype, "readyState");
let parsedAt = Infinity;
addEventListener("DOMContentLoaded", () => (parsedAt = now()));
wrap(readyState, "get", (native, self, args) => {
  const state = apply(native, self, args);
  if (state === "interactive" && now() > parsedAt) apply(listen, window, ["load", Function.prototype]);
  return state;
});
if (readyState) Object.defineProperty(Document.prototype, "readyState", readyState);
