import { range } from "d3-array";
import { assistant, user } from "./build.ts";

export const turns = (count, topic = "a") =>
  range(count).flatMap((at) => [user(`Question ${at} on ${topic}?`), assistant(`Answer ${at} on ${topic}.`)]);
export const log = (size, fields = () => ({})) =>
  range(size).map((at) => ({ id: `r${at}`, task_id: `t${at}`, score: at % 2, messages: turns(1, at), ...fields(at) }));
export const chat = (count, fields) => ({ id: "c", messages: turns(count), ...fields });

const unnamed = () => ({ id: undefined });
const same = { task_id: "t", score: 1, messages: turns(1) };
const stamped = (messages) => messages.map((one) => ({ ...one, timestamp: "2025-03-01T10:00:00Z" }));
const session = (model, messages) => ({
  id: "1af7fc5e-8455-4414-9ccd-011d40f70b2a",
  model,
  messages: stamped(messages),
});
const dated = (edited) => log(6, (at) => ({ messages: stamped(turns(1, at === edited ? "edited" : at)) }));

/** Synthetic files, and the conversations and turns that they hold together, in any order. */
export const OVERLAPS = [
  ["a log that grew", [log(20), log(40)], 40, 40],
  ["three states of a log", [log(2), log(6), log(4)], 6, 6],
  ["a log that dropped its oldest", [log(4), log(7).slice(2)], 7, 7],
  ["a log without ids that grew", [log(3, unnamed), log(5, unnamed)], 5, 5],
  [
    "a log that gained a trial of each task",
    [log(3), [...log(3), ...log(3, () => ({ messages: turns(1, "b") }))]],
    6,
    6,
  ],
  ["a log in which one run has since been rated", [log(4), log(5, (at) => at === 1 && { stars: "many" })], 5, 5],
  ["a dated log in which one conversation was edited", [dated(), dated(2)], 7, 7],
  ["a conversation that gained a turn", [[chat(1)], [chat(2)]], 1, 2],
  [
    "a session that was cut in mid-reply and went on with another model",
    [[session("a", turns(2).with(3, assistant("Ans")))], [session("b", turns(3))]],
    1,
    3,
  ],
  ["three states of a conversation", [[chat(1)], [chat(3)], [chat(2)]], 1, 3],
  ["states of a conversation in one file", [[chat(1), chat(3), chat(2)]], 1, 3],
  ["a scored conversation and a longer one", [[chat(1, { score: 0 })], [chat(2)]], 2, 3],
  ["a longer conversation with no id", [[{ messages: turns(1) }], [{ messages: turns(2) }]], 2, 3],
  ["a trial that stopped early", [[chat(1, { trial: 0 }), chat(2, { trial: 1 })]], 2, 3],
  ["trials under one id that part ways", [[chat(1), chat(2), chat(0, { messages: turns(2, "b") })]], 3, 5],
  ["identical runs in one file", [[same, same, same]], 3, 3],
  [
    "identical runs in two files",
    [
      [same, same],
      [same, same, same],
    ],
    5,
    5,
  ],
  [
    "identical runs under one id, in a log that grew",
    [
      [chat(1), chat(1)],
      [chat(1), chat(1), chat(1)],
    ],
    3,
    3,
  ],
  ["two models with the same text", [log(3, () => ({ model: "a" })), log(3, () => ({ model: "b" }))], 6, 6],
  [
    "two unnamed models that differ in one answer",
    [log(5), log(5, (at) => at === 4 && { messages: turns(1, "b") })],
    10,
    10,
  ],
  ["two runs that differ in one score", [log(5), log(5, (at) => at === 1 && { score: 0 })], 10, 10],
  [
    "two runs that differ in one rating out of five",
    [log(5, () => ({ score: 4 })), log(5, (at) => ({ score: at ? 4 : 2 }))],
    10,
    10,
  ],
  ["a rated conversation and a longer one", [[chat(1, { score: 4 })], [chat(2)]], 2, 3],
  [
    "a run in which most tasks crashed",
    [log(5), log(5, (at) => at > 1 && { score: 0, messages: turns(1, at).slice(0, 1) })],
    10,
    7,
  ],
  ["a log whose last run has since been scored", [log(3, (at) => at === 2 && { score: undefined }), log(4)], 4, 4],
  ["a graded log and its ungraded copy", [log(4), log(4, () => ({ score: undefined }))], 4, 4],
  ["two runs that differ in latency", [log(3, () => ({ latency: 1 })), log(3, () => ({ latency: 20 }))], 6, 6],
].flatMap(([name, files, ...counts]) => [
  [name, files, ...counts],
  [`${name}, in reverse`, files.toReversed().map((file) => (files.length > 1 ? file : file.toReversed())), ...counts],
]);
