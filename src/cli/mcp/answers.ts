import { mean } from "d3-array";
import { excerpt } from "../../analysis/text/quote.ts";
import { conditionOf } from "../../query/grammar/read.ts";
import { countOf } from "../../query/grouping.ts";
import { hitFinder } from "../../query/match/search-hits.ts";
import { isFailed } from "../../query/rows.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import { causeBrief } from "../../share/brief.ts";
import { sectionsOf } from "../../share/comparison/sections.ts";
import { maskedTopics } from "../../share/redact-topics.ts";
import { shownScore } from "../../share/run-text.ts";
import { DEFAULT_REDACTION } from "../../share/secrets.ts";
import { causes } from "../../stats/causes/causes.ts";
import { describeCauses, describeExtent } from "../../stats/causes/wording.ts";
import { rateOf, topicFigures } from "../../stats/chats/figures.ts";
import { compare } from "../../stats/compare/compare.ts";
import { summaryOf } from "../../stats/summary.ts";
import { count, counted, percent } from "../../stats/wording.ts";
import type { Conversation } from "../../transcript/conversation.ts";
import { asText } from "../compare.ts";
import { UsageError } from "../errors.ts";
import { summaryText } from "../summary-text.ts";
import { type Answer, masked, named, pagedText, pageOf, quote } from "./answer.ts";
import type { Corpus, Selected } from "./corpus.ts";

interface Asked {
  where?: string;
  page: number;
}

const [CAUSES_A_PAGE, RUNS_A_PAGE, TOPICS_A_PAGE, HITS_A_RUN] = [5, 8, 12, 2];

async function someOf(corpus: Corpus, where: string | undefined): Promise<Selected> {
  const selected = await corpus.select(where);
  if (selected.rows.length === 0) throw new UsageError([`No run matches ${where}.`, ...selected.notes].join(" "));
  return selected;
}

export async function summaryAnswer(corpus: Corpus, { where, page }: Asked): Promise<Answer> {
  const [{ rows, notes }, { settings, digests }] = [await someOf(corpus, where), corpus.table];
  const text = summaryText(summaryOf(rows, settings, digests.omitted), settings);
  return pagedText(await masked([...notes, text].join("\n")), page);
}

export async function causesAnswer(corpus: Corpus, { where, page, id }: Asked & { id?: string }): Promise<Answer> {
  const { rows, notes } = await someOf(corpus, where);
  const figure = causes(rows);
  const read = (examples: { ref: string }[]): Promise<Conversation[]> =>
    corpus.conversations(examples.flatMap(({ ref }) => rows.find((row) => row.ref === ref) ?? []));
  if (id !== undefined) {
    const group = figure.groups.find((one) => one.id === id);
    if (!group) throw new UsageError("No cause has this id. Ask with no id for the list.");
    return { data: [await causeBrief(group, figure, read)] };
  }
  const { items, more } = pageOf(figure.groups, page, CAUSES_A_PAGE);
  const runs = await read(items.flatMap(({ examples }) => examples.slice(0, 1)));
  const data = [...notes, describeCauses(figure)];
  for (const [at, own] of items.entries()) {
    const { group } = await masked({ group: own, messages: runs[at]?.messages });
    const extent = group.failed > 0 ? describeExtent(group) : `${counted(group.unscored, "unscored run")}.`;
    data.push(`${quote(group.title)} (id ${named(group.id)}): ${extent}`);
    for (const { ref, cause } of group.examples.slice(0, 1))
      data.push(`  Run ${ref}, turn ${cause.turn}, step ${cause.step}: ${quote(cause.reason, 450)}`);
  }
  const next =
    "Give run a key to read the bad step, causes an id for the policy and advice, or search cause:ID for all runs.";
  return { data, hint: more + (items.length > 0 ? next : "") };
}

export async function topicsAnswer(corpus: Corpus, { where, page }: Asked): Promise<Answer> {
  const { rows, notes } = await someOf(corpus, where);
  const all = topicFigures(rows);
  const { items, more } = pageOf(all, page, TOPICS_A_PAGE);
  const lines = (await maskedTopics(items, rows, DEFAULT_REDACTION)).map(
    ({ title, conversations, wrong, worse, quotes: [example] }) =>
      `${quote(title)}: ${counted(conversations, "run")}, ${percent(rateOf(wrong))} with a finding${worse ? ", clearly more than elsewhere" : ""}.${example ? ` ${quote(example, 120)}` : ""}`,
  );
  const data = [...notes, `${counted(all.length, "topic")} in ${counted(rows.length, "run")}.`, ...lines];
  return { data, hint: `${more}Search topic:"TITLE" for a topic's runs.` };
}

/** Each with its first hits in their context, or else with its opening. */
async function runLines(corpus: Corpus, rows: TableRow[], search: string): Promise<string[]> {
  const [find, lines] = [hitFinder(search), [] as string[]];
  for (const [at, conversation] of (await corpus.conversations(rows)).entries()) {
    const { ref, model, taskId, score, cause, kindsFound } = rows[at] as TableRow;
    const messages = await masked(conversation.messages);
    const facts = [
      model && named(model),
      taskId && `task ${named(taskId)}`,
      score !== null && `score ${shownScore(score)}`,
      cause && `cause ${named(cause.group)}`,
      ...kindsFound,
    ];
    const hits = find(messages);
    lines.push(`Run ${ref}: ${[...facts, hits.length > 0 && counted(hits.length, "hit")].filter(Boolean).join(", ")}`);
    const firsts = hits.filter((hit, place) => hit.message !== hits[place - 1]?.message).slice(0, HITS_A_RUN);
    for (const { message, turn, part, owner, text, start } of firsts) {
      const context = part === "tool" && "arguments" in owner ? `${text} ${owner.arguments}` : text;
      lines.push(`  #${message + 1} turn ${turn} ${part}: ${quote(excerpt(context, start, 160))}`);
    }
    const opening = hits.length === 0 && messages.find(({ role }) => role === "user");
    if (opening) lines.push(`  opens: ${quote(opening.text, 120)}`);
  }
  return lines;
}

export async function searchAnswer(corpus: Corpus, { where, page }: Asked): Promise<Answer> {
  const { rows, search, notes } = await corpus.select(where);
  const { items, more } = pageOf(rows, page, RUNS_A_PAGE);
  const total = `${count(rows.length)} of ${counted(corpus.table.rows.length, "run")} match.`;
  return {
    data: [...notes, total, ...(await runLines(corpus, items, search))],
    hint: rows.length > 0 ? `${more}Give run a key, and from for the message # of a hit.` : "",
  };
}

export async function compareAnswer(
  corpus: Corpus,
  { baseline, candidate, page }: { baseline: string; candidate: string; page: number },
): Promise<Answer> {
  const [before, after] = [await someOf(corpus, baseline), await someOf(corpus, candidate)];
  const text = asText(sectionsOf(compare(before.rows, after.rows), null));
  return pagedText(await masked([...before.notes, ...after.notes, text].join("\n")), page);
}

export async function checkAnswer(corpus: Corpus, { where, page }: Asked): Promise<Answer> {
  // A file of checks is read with no runs at hand, so it is stricter about names.
  conditionOf(where ?? "");
  const { rows, search, notes } = await corpus.select(where);
  const [all, matched] = [corpus.table.rows, new Set(rows)];
  const others = all.filter((row) => !matched.has(row));
  const accuracy = (some: TableRow[]): string => percent(mean(some, ({ score }) => score));
  const failed = countOf(all, isFailed);
  const data = [
    ...notes,
    `It finds ${count(rows.length)} of ${counted(all.length, "run")} (${percent(rows.length / all.length)}).`,
  ];
  if (failed > 0 && rows.length > 0)
    data.push(
      `They include ${count(countOf(rows, isFailed))} of the ${count(failed)} that failed. Accuracy is ${accuracy(rows)} with it and ${accuracy(others)} without, which is an association and no proof of a cause.`,
    );
  const { items, more } = pageOf(rows, page, RUNS_A_PAGE);
  const file = JSON.stringify({ checks: [{ id: "my_check", title: "…", where }] });
  return {
    data: [...data, ...(await runLines(corpus, items, search))],
    hint: `${more}Nothing was saved. To keep it, write this to a file and give commands --checks FILE: ${file}`,
  };
}
