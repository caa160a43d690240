/** Lists what the default masking hides in the public conversations, so that each value can be read and judged. */

import { createReadStream, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { MASK } from "../src/formats/credentials.ts";
import { read } from "../src/index.ts";
import { redact } from "../src/share/redact.ts";
import { DEFAULT_REDACTION } from "../src/share/secrets.ts";

const folder = process.argv[2] ?? fileURLToPath(new URL("../../shared/data", import.meta.url));
const CONTEXT = 40;

/** Each stretch of the text that became a mask, with what leads up to it. */
function* hidden(text: string, masked: string): Generator<[value: string, before: string]> {
  const [first = "", ...parts] = masked.split(MASK);
  let start = first.length;
  for (const part of parts) {
    const end = text.indexOf(part, start + 1);
    yield [text.slice(start, end), text.slice(Math.max(0, start - CONTEXT), start)];
    start = end + part.length;
  }
}

const values = new Map<string, string>();
let [conversations, changed] = [0, 0];
for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
  const file = join(folder, name);
  if (!statSync(file).isFile()) continue;
  for await (const conversation of read(createReadStream(file), { file, onProblem() {} })) {
    conversations++;
    const { value, masked } = await redact(conversation, DEFAULT_REDACTION);
    if (masked === 0) continue;
    changed++;
    for (const [secret, before] of hidden(JSON.stringify(conversation), JSON.stringify(value)))
      if (secret !== MASK && !values.has(secret)) values.set(secret, `${name}: ${before}«${secret.slice(0, 80)}»`);
  }
}
console.log([...values.values()].join("\n"));
console.log(`${values.size} values are masked, in ${changed} of ${conversations} conversations.`);
