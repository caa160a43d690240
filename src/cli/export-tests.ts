import { mkdirSync, openAsBlob, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { rollups } from "d3-array";
import type { ChatTool } from "../lab/model/chat.ts";
import { definedTools } from "../lab/rerun/tools.ts";
import { type Choice, chooseRuns, kindsIn } from "../lab/retest/choose.ts";
import { describeUnportable, isExported, portable, runnerFiles } from "../lab/retest/export/files.ts";
import { maskedTests } from "../lab/retest/export/masked.ts";
import { type Loaded, makeTests } from "../lab/retest/make.ts";
import { runnable, type TestSet, testsText } from "../lab/retest/test.ts";
import { describeInferred, describeSet } from "../lab/retest/wording.ts";
import { printPhrases } from "../query/grammar/print.ts";
import { readAgainst } from "../query/match/rows.ts";
import { redactEach } from "../share/redact.ts";
import { counted } from "../stats/wording.ts";
import { eachConversation } from "./conversations.ts";
import type { DigestExtras } from "./digests.ts";
import { UsageError } from "./errors.ts";
import type { ExportOptions } from "./options.ts";
import { onDisk, refuseOtherFile, writeWhole } from "./output.ts";
import { openTests } from "./retest.ts";
import { readRows } from "./rows.ts";
import { printDocument, warn } from "./terminal.ts";

/** An output with this ending names the file to run, and the rest go beside it. Any other names a folder. */
const MAIN_FILE = { inspect: /\.py$/, promptfoo: /\.ya?ml$/ };
const MOST_NAMED = 5;

export async function exportTests(paths: string[], options: ExportOptions): Promise<void> {
  const { as, output } = options;
  const runner = as === "inspect" || as === "promptfoo" ? as : null;
  if (runner && output === "-") throw new UsageError(`--as ${as} writes several files, so give -o a folder`);
  const made = (await testsGiven(paths, options)) ?? (await testsFrom(paths, options));
  const set = options.redact ? await maskedTests(made, redactEach) : made;
  announce(set);
  if (runnable(set).length === 0 && (runner || set.tests.length === 0))
    throw new UsageError("there is no test to write");
  if (!runner) return output === "-" ? printDocument(testsText(set).trimEnd()) : write({ [output]: testsText(set) });

  const left = describeUnportable(set);
  if (left) warn(left);
  if (portable(set).length === 0) throw new UsageError("there is no test to write. Export --as tests, for retest");
  const main = MAIN_FILE[runner].test(output) ? basename(output) : undefined;
  const folder = main ? dirname(output) : output;
  const files = Object.entries(runnerFiles(set, runner, main)).map(([name, text]) => [join(folder, name), text]);
  onDisk(folder, () => mkdirSync(folder, { recursive: true }));
  await write(Object.fromEntries(files));
  warn(`The head of ${files[0]?.[0]} says how to run it.`);
}

async function write(files: Record<string, string>): Promise<void> {
  for (const path of Object.keys(files)) await refuseOtherFile(path, "an export of tests", isExported);
  for (const [path, text] of Object.entries(files)) writeWhole(path, text);
}

/** A set that was made earlier, and perhaps edited. */
async function testsGiven([path = "", ...others]: string[], { where, limit }: ExportOptions): Promise<TestSet | null> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return null;
  const start = await openAsBlob(path).then(
    (blob) => blob.slice(0, 100).text(),
    () => "",
  );
  if (!isExported(start)) return null;
  if (others.length > 0 || where || limit)
    throw new UsageError(`${path} holds tests, so it takes no other path, --where or --limit`);
  return openTests(path);
}

async function testsFrom(paths: string[], options: ExportOptions): Promise<TestSet> {
  const { where, limit } = options;
  const [tools, distinct] = [new Map<string, ChatTool[]>(), new Map<string, ChatTool[]>()];
  const loaded = new Map<string, Loaded>();
  let choice: Choice = chooseRuns([], [], []);
  const read = async ({ onConversation }: DigestExtras) => {
    const { rows, all, digests } = await readRows(paths, options, {
      onConversation(one, source) {
        onConversation?.(one, source);
        const own = definedTools(source);
        const text = JSON.stringify(own);
        if (!distinct.has(text)) distinct.set(text, own);
        if (own.length > 0) tools.set(one.conversation.key, distinct.get(text) ?? own);
      },
    });
    const query = where && readAgainst(where, all, false);
    choice = chooseRuns(rows, all, query ? kindsIn(printPhrases(query.phrases), query.filter) : [], limit);
    return { rows: choice.needed, digests };
  };
  await eachConversation(
    paths,
    options,
    ({ conversation }) => loaded.set(conversation.key, { conversation, tools: tools.get(conversation.key) ?? [] }),
    { read },
  );
  if (choice.failures.length === 0)
    throw new UsageError("none of these conversations failed or has a finding, so there is nothing to test");
  if (choice.leftOut > 0) warn(`Left out ${counted(choice.leftOut, "more failure")}; raise --limit to take them.`);
  return makeTests(where ?? basename(paths[0] ?? ""), choice, loaded);
}

function announce(set: TestSet): void {
  warn(describeSet(set));
  const unchecked = set.tests.filter(({ rules }) => rules.length === 0);
  const named = (own: typeof unchecked): string => {
    const ids = own.slice(0, MOST_NAMED).map(({ from, id }) => from?.id ?? id);
    return `${counted(own.length, "run")} (${ids.join(", ")}${own.length > MOST_NAMED ? ", …" : ""})`;
  };
  for (const [reason, runs] of rollups(unchecked, named, ({ reason }) => reason))
    warn(`Nothing to check in ${runs}: ${reason}`);
  const inferred = describeInferred(runnable(set));
  if (inferred) warn(inferred);
}
