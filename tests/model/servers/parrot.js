// usage: node parrot.js FILE [endless]
// Writes a GGUF model of 100 KB that answers "Ready." to anything, and then stops or says it again.
// A token is a byte. The one layer is all zeros, so each token follows from the one before it alone.
"use strict";
const fs = require("node:fs");

const [path, endless] = process.argv.slice(2);
const WIDTH = 32;
const ALIGNMENT = 32;
const bytes = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`);
const tokens = ["<unk>", "<s>", "</s>", ...bytes, "▁", "Ready."];
const tokenTypes = [2, 3, 3, ...bytes.map(() => 6), 1, 1];
const [STOP, ANSWER] = [2, tokens.length - 1];

const raw = (array) => Buffer.from(array.buffer);
const u32 = (number) => raw(Uint32Array.of(number));
const u64 = (number) => raw(BigUint64Array.of(BigInt(number)));
const f32 = (number) => raw(Float32Array.of(number));
const text = (words) => Buffer.concat([u64(Buffer.byteLength(words)), Buffer.from(words)]);

const TYPES = { whole: [4, u32], signed: [5, u32], real: [6, f32], text: [8, text] };
const one = ([code, write], value) => [u32(code), write(value)];
const list = ([code, write], values) => [u32(9), u32(code), u64(values.length), ...values.map((value) => write(value))];

const metadata = Object.entries({
  "general.architecture": one(TYPES.text, "llama"),
  "general.file_type": one(TYPES.whole, 0),
  "llama.context_length": one(TYPES.whole, 131072),
  "llama.block_count": one(TYPES.whole, 1),
  "llama.embedding_length": one(TYPES.whole, WIDTH),
  "llama.feed_forward_length": one(TYPES.whole, WIDTH),
  "llama.attention.head_count": one(TYPES.whole, 1),
  "llama.attention.head_count_kv": one(TYPES.whole, 1),
  "llama.attention.layer_norm_rms_epsilon": one(TYPES.real, 1e-5),
  "tokenizer.ggml.model": one(TYPES.text, "llama"),
  "tokenizer.ggml.tokens": list(TYPES.text, tokens),
  "tokenizer.ggml.scores": list(TYPES.real, tokens.map(() => 0)),
  "tokenizer.ggml.token_type": list(TYPES.signed, tokenTypes),
  "tokenizer.ggml.bos_token_id": one(TYPES.whole, 1),
  "tokenizer.ggml.eos_token_id": one(TYPES.whole, STOP),
  "tokenizer.chat_template": one(TYPES.text, "{% for message in messages %}{{ message.content }}\n{% endfor %}"),
});

/** A tensor of that many rows; `value` gives the number in a row and a column. */
const tensor = (rows, value) => ({
  shape: rows > 1 ? [WIDTH, rows] : [WIDTH],
  data: raw(Float32Array.from({ length: rows * WIDTH }, (_, at) => value(Math.floor(at / WIDTH), at % WIDTH))),
});
const ones = tensor(1, () => 1);
const zeros = tensor(WIDTH, () => 0);
// Column 0 stands for "answer next", and column 1 for "stop next".
const tensors = Object.entries({
  token_embd: tensor(tokens.length, (token, column) => Number(column === (token === ANSWER && !endless ? 1 : 0))),
  output: tensor(tokens.length, (token, column) => ([ANSWER, STOP][column] === token ? 20 : 0)),
  output_norm: ones,
  "blk.0.attn_norm": ones,
  "blk.0.ffn_norm": ones,
  ...Object.fromEntries(
    ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"].map((name) => [`blk.0.${name}`, zeros]),
  ),
});

const parts = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(metadata.length)];
for (const [key, value] of metadata) parts.push(text(key), ...value);
let offset = 0;
for (const [name, { shape, data }] of tensors) {
  parts.push(text(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(offset));
  offset += data.length;
}
const head = Buffer.concat(parts);
const padding = Buffer.alloc((ALIGNMENT - (head.length % ALIGNMENT)) % ALIGNMENT);
fs.writeFileSync(path, Buffer.concat([head, padding, ...tensors.map(([, { data }]) => data)]));
