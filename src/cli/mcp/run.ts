import { annotate } from "../../index.ts";
import { passagesOf } from "../../query/match/passages.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import { describeRun, expectationLines, findingsOf, type Line, messageLines } from "../../share/run-text.ts";
import { count } from "../../stats/wording.ts";
import type { Message } from "../../transcript/conversation.ts";
import { splitTurns } from "../../transcript/turns.ts";
import { UsageError } from "../errors.ts";
import { analysisOptions, type FigureOptions } from "../options.ts";
import { type Answer, masked, named, quote } from "./answer.ts";
import type { Corpus } from "./corpus.ts";

const [MESSAGES_A_PAGE, BEFORE_THE_STEP, MOST_LISTED, MOST_CALLS] = [9, 5, 6, 8];
const [SHORT, AT_THE_STEP, WHOLE] = [360, 900, 6000];

function rowNamed(rows: TableRow[], id: string): TableRow {
  const own = rows.filter((row) => row.id === id);
  const row = rows.find(({ ref }) => ref === id) ?? (own.length === 1 ? own[0] : undefined);
  if (row) return row;
  if (own.length === 0) throw new UsageError("No run has this key or id. Take one from causes or search.");
  const keys = own.slice(0, 10).map(({ ref }) => ref);
  throw new UsageError(`${count(own.length)} runs have this id. Give a key, such as ${keys.join(", ")}.`);
}

const written = ([label, text]: Line, length = SHORT): string =>
  text ? `${label.trim()} ${quote(text, length)}` : label.trim();

function atMost(lines: string[], most: number): string[] {
  return lines.length > most ? [...lines.slice(0, most), `(${count(lines.length - most)} more)`] : lines;
}

function wholeMessage(message: Message | undefined, offset: number): Answer {
  if (!message) throw new UsageError("The run has no message with this number.");
  const text = passagesOf([message])
    .map(({ part, text }) => `[${part}] ${text}`)
    .join(" ");
  const end = offset + WHOLE;
  const hint = end < text.length ? `It has ${count(text.length)} characters: give offset ${end} for more.` : "";
  return { data: [quote(text.slice(offset, end), Infinity)], hint };
}

interface RunQuestion {
  id: string;
  from?: number;
  message?: number;
  offset: number;
}

/** A run's cause and findings, and a stretch of its messages: by default those round its bad step. */
export async function runAnswer(corpus: Corpus, asked: RunQuestion, options: FigureOptions): Promise<Answer> {
  const row = rowNamed(corpus.table.rows, asked.id);
  const [line] = (await corpus.conversations([row])).map((one) => annotate(one, analysisOptions(options)));
  // Before anything is cut, since a part of a secret cannot be told for one.
  const { run, cause } = await masked({ run: line as NonNullable<typeof line>, cause: row.cause });
  const { messages, expectation } = run;
  if (asked.message) return wholeMessage(messages[asked.message - 1], asked.offset);
  const { turns } = splitTurns(messages);
  const findings = findingsOf(run);
  const bad = cause ?? findings[0];
  const badMessage = bad && turns[bad.turn - 1]?.steps[bad.step - 1]?.message;
  const start = asked.from ? asked.from - 1 : Math.max(0, messages.indexOf(badMessage as Message) - BEFORE_THE_STEP);
  if (start > 0 && start >= messages.length) throw new UsageError(`The last message is ${messages.length}.`);
  const turnOf = new Map(turns.flatMap(({ index, messages: own }) => own.map((one) => [one, index] as const)));
  const stepOf = new Map(turns.flatMap(({ steps }) => steps.map(({ message, index }) => [message, index] as const)));
  const shown = messages.slice(start, start + MESSAGES_A_PAGE).flatMap((message, at) => {
    const toolCalls = message.toolCalls?.map((call) => ({ ...call, name: named(call.name) }));
    const lines = messageLines(
      { ...message, name: message.name && named(message.name), toolCalls },
      stepOf.get(message),
    );
    const mark = message === badMessage ? (cause ? " BAD STEP" : " FIRST FINDING") : "";
    const place = `#${start + at + 1}${turnOf.has(message) ? ` turn ${turnOf.get(message)}` : ""}${mark}`;
    return atMost(
      lines.map((one) => `${place} ${written(one, mark ? AT_THE_STEP : SHORT)}`),
      MOST_CALLS,
    );
  });
  // Those of the tool at fault come first, since a long list is cut.
  const actions =
    expectation?.actions
      ?.toSorted((a, b) => Number(b.name === cause?.tool) - Number(a.name === cause?.tool))
      .map((action) => ({ ...action, name: named(action.name) })) ?? null;
  const head = [
    `Run ${row.ref}: ${quote(describeRun({ ...run, score: row.score }))}`,
    ...(cause
      ? [`Cause at turn ${cause.turn}, step ${cause.step}: ${quote(`${cause.title}. ${cause.reason}`, AT_THE_STEP)}`]
      : []),
    ...atMost(
      expectation ? expectationLines({ ...expectation, actions }).map((one) => written(one, 200)) : [],
      MOST_LISTED,
    ),
    ...atMost(
      findings.map(({ kind, turn, step, reason }) => `${kind} at turn ${turn}, step ${step}: ${quote(reason, 200)}`),
      MOST_LISTED,
    ),
  ];
  const end = Math.min(messages.length, start + MESSAGES_A_PAGE);
  return {
    data: [...(asked.from ? [] : head), ...shown],
    hint: `Messages ${start + 1} to ${end} of ${messages.length}. Give from for others, or message for one in full.`,
  };
}
