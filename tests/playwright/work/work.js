// A dedicated or a shared worker, which writes to the address that it is sent and tells nobody.
const write = ({ data }) => setTimeout(() => fetch(data, { method: "POST" }), 200);
globalThis.onmessage = write;
globalThis.onconnect = ({ ports: [port] }) => (port.onmessage = write);
