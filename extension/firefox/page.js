// Runs in the page's own world: Firefox gives the agent no other way to a closed shadow root.
"use strict";

Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
  apply(native, self, args) {
    const root = Reflect.apply(native, self, args);
    if (root.mode === "closed") performance.dispatchEvent(new CustomEvent("aite:closed root", { detail: root }));
    return root;
  },
});
