// EleutherAI's lm-evaluation-harness: https://github.com/EleutherAI/lm-evaluation-harness/blob/main/lm_eval/loggers/evaluation_tracker.py

import { group, maxIndex } from "d3-array";
import { type Message, threadMessage } from "../../transcript/conversation.ts";
import { logEntry } from "../entries.ts";
import {
  asText,
  type Fields,
  fieldsOf,
  isObject,
  labelOf,
  listOf,
  metadataOf,
  numberOf,
  scoringOf,
} from "../fields.ts";
import type { Assembled, Format, Piece, Report } from "../format.ts";
import { tryParseJson } from "../json/parse.ts";
import { splitOpenChat } from "../mapping/labelled.ts";
import { looksLikeMessage, readMessage, readMessages } from "../messages.ts";

const isSample = (record: Fields): boolean => "doc_id" in record && "resps" in record && "arguments" in record;
const isSummary = (record: Fields): boolean =>
  isObject(record.results) && isObject(record.configs) && "versions" in record;

/** The task and the time of the run stand only in a file's name. */
const SAMPLES_FILE = /(?:^|[/\\])samples_([^/\\]+)_(\d{4}-\d\d-\d\dT[\d.-]+)\.jsonl/;
/** Of a task's metrics, the first that says whether the answer was right is its score. */
const IS_RIGHT = /acc|exact|^em$|pass|match|correct|math_verify|^f1$/i;

export const lmEval: Format = {
  id: "lm-eval",
  name: "lm-evaluation-harness",
  matches: (record) => isSample(record) || isSummary(record),
  gather: { scope: "import", assemble },
  read(record, warn) {
    const lines = listOf(record.lines, "lines").map(fieldsOf);
    const [sample = {}] = lines;
    const scores = lines.flatMap((line) =>
      metricsOf(line).map((name): [string, unknown] => [
        lines.length > 1 ? `${name},${line.filter}` : name,
        line[name],
      ]),
    );
    const [name, value] = scores.find(([one, mark]) => IS_RIGHT.test(one) && typeof mark !== "object") ?? [];
    const id = labelOf(sample.doc_id);
    const messages = readSample(sample, name);
    return {
      id,
      taskId: id,
      task: labelOf(record.task),
      model: labelOf(record.model),
      ...(name && scoringOf({ [name]: value }, [name], warn)),
      metadata: metadataOf(
        {
          scorer: name,
          scores: Object.fromEntries(scores),
          target: sample.target,
          extracted: asText([sample.filtered_resps].flat()[0]),
        },
        [],
      ),
      keyedBy: { id, messages },
      messages,
    };
  },
};

/** Older versions do not list the metrics, which are then the fields after their own. */
function metricsOf(line: Fields): string[] {
  if (Array.isArray(line.metrics)) return line.metrics.map(String);
  return Object.keys(line).filter(
    (name) => name !== "doc_id" && name !== "target" && /number|boolean/.test(typeof line[name]),
  );
}

/** A task with several filters logs each sample once for each. */
function assemble(pieces: Piece[], report: Report): Assembled[] {
  const summaries = new Set(pieces.filter(({ value }) => isSummary(fieldsOf(value))));
  const files = group(
    pieces.filter((piece) => !summaries.has(piece)),
    ({ file }) => file,
  );
  for (const summary of files.size === 0 ? summaries : [])
    report(
      "warning",
      summary,
      "it holds only the totals of a run: the conversations are in the files that --log_samples writes",
    );
  return [...files].flatMap(([file, own]) => {
    const [, task, time] = SAMPLES_FILE.exec(file) ?? [];
    const summary = fieldsOf([...summaries].find((one) => time && one.file.includes(time))?.value);
    const model = labelOf(summary.model_name, fieldsOf(summary.config).model);
    const seen = new Map<string, number>();
    const sampleOf = ({ value: { doc_id, filter } }: Piece): string => {
      const times = (seen.get(`${doc_id} ${filter}`) ?? 0) + 1;
      seen.set(`${doc_id} ${filter}`, times);
      return `${doc_id} ${times}`;
    };
    return [...group(own, sampleOf).values()].map((lines) => ({
      record: { task, model, lines: lines.map(({ value }) => value) },
      pieces: lines,
    }));
  });
}

function readSample(sample: Fields, metric = ""): Message[] {
  // Lists, or objects whose keys are numbered.
  const inOrder = (value: unknown): unknown[] =>
    Object.entries(value ?? {})
      .sort(([a], [b]) => a.length - b.length || (a < b ? -1 : 1))
      .map(([, one]) => one);
  const requests = inOrder(sample.arguments).map(inOrder);
  const responses = listOf(sample.resps, "resps").map((response) => [response].flat());
  const [prompt, second] = requests[0] ?? [];
  if (typeof second !== "string") {
    const [reply = [], ...others] = (responses[0] ?? []).map((content) => readMessage({ role: "assistant", content }));
    return [
      ...readPrompt(prompt),
      ...reply,
      ...others.map((other, at) => threadMessage("branch", `Choice ${at + 2}`, other)),
    ];
  }
  // Nothing is generated for a multiple choice: the answer is the continuation that the model found likeliest.
  const choices = requests.map(([, continuation]) => asText(continuation).trim());
  const likelihoods = responses.map((response) => numberOf(response.flat()[0]) ?? Number.NaN);
  // For mutual information, each choice is asked for again with no prompt.
  const chosen = maxIndex(likelihoods, (value, at) =>
    prompt && !requests[at]?.[0] ? undefined : value / (metric.includes("norm") ? choices[at]?.length || 1 : 1),
  );
  // A lone continuation is the target. Beside its likelihood stands whether the model would have written it.
  const isMissed = requests.length === 1 && /^false$/i.test(String(responses[0]?.flat()[1]));
  const listed = choices.map((choice, at) => `${likelihoods[at]?.toFixed(2)}  ${choice}`).join("\n");
  return [
    ...readPrompt(requests[chosen]?.[0] ?? prompt),
    {
      role: "assistant",
      text: isMissed ? "[Not the target. Its own words were not recorded.]" : (choices[chosen] ?? ""),
    },
    ...logEntry("log-likelihoods", listed),
  ];
}

/** Text, a chat written out by its template, or for an API the messages as JSON. */
function readPrompt(written: unknown): Message[] {
  const [prompt] = [written].flat();
  const parsed = typeof prompt === "string" && prompt.startsWith("[{") ? tryParseJson(prompt) : written;
  const chat = Array.isArray(parsed) && looksLikeMessage(parsed[0]) ? parsed : splitOpenChat(asText(prompt));
  return readMessages(chat ?? [{ role: "user", content: asText(prompt) }], "arguments");
}
