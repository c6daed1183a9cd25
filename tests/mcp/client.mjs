// usage: node client.mjs legacy|auto|REVISION <CALLS
// Connects the official MCP client to `aite mcp`, and makes the tool calls, one JSON line each.
// Prints a line about the server, and then one for each call, with the progress that it heard.
import { readFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const era = process.argv[2];
const calls = readFileSync(0, "utf8").split("\n").filter(Boolean).map((line) => JSON.parse(line));
const mode = ["legacy", "auto"].includes(era) ? era : { pin: era };
const client = new Client({ name: "aite-tests", version: "1" }, { versionNegotiation: { mode } });
const own = Object.entries(process.env).filter(([name]) => /^(AITE_|XDG_|TMPDIR$)/.test(name));
const print = (value) => console.log(JSON.stringify(value));

await client.connect(new StdioClientTransport({ command: "aite", args: ["mcp"], env: Object.fromEntries(own) }));
print({
  revision: client.getNegotiatedProtocolVersion(),
  server: client.getServerVersion(),
  instructions: client.getInstructions(),
  ...(await client.listTools()),
});
for (const call of calls) {
  const progress = [];
  const options = { onprogress: (news) => progress.push(news) };
  print({ ...(await client.callTool(call, options)), progress });
}
await client.close();
