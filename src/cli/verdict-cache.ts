import { mkdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { z } from "zod";
import { tryParseJson } from "../formats/json/parse.ts";
import { appendWhole, onDisk, refuseOtherFile } from "./output.ts";

/** A data set of questions can begin as a cache does, and must not be taken for one. */
const OWN_START = /^\{"question":"[\da-f]{0,16}($|"?,?$|","verdict)/m;

function defaultCachePath(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "turnscope", "verdicts.jsonl");
}

/** By the hash of what was asked. */
interface Cache<Verdict> {
  get(question: string): Verdict | undefined;
  add(question: string, verdict: Verdict): void;
}

/** A file that is only ever added to, so a killed run keeps all but the line it was writing. It gives the verdicts of one shape. */
export async function openCache<Verdict>(
  given: string | undefined,
  shape: z.ZodType<Verdict>,
): Promise<Cache<Verdict>> {
  const path = given ?? defaultCachePath();
  const entry = z.object({ question: z.string(), verdict: shape });
  await refuseOtherFile(path, "a cache of verdicts", (start) => OWN_START.test(start));
  // It quotes transcripts, so it is the user's alone. It is written to first, so that a bad path costs no call.
  const append = (text: string): void => appendWhole(path, text, 0o600);
  onDisk(`the cache ${path}`, () => mkdirSync(dirname(path), { recursive: true }));
  append("");
  const text = onDisk(`the cache ${path}`, () => readFileSync(path, "utf8"));
  if (text !== "" && !text.endsWith("\n")) append("\n");
  const entries = text.split("\n").flatMap((line) => entry.safeParse(tryParseJson(line)).data ?? []);
  const verdicts = new Map<string, Verdict>(entries.map(({ question, verdict }) => [question, verdict]));
  return {
    get: (question) => verdicts.get(question),
    add(question, verdict) {
      if (verdicts.has(question)) return;
      verdicts.set(question, verdict);
      append(`${JSON.stringify({ question, verdict })}\n`);
    },
  };
}
