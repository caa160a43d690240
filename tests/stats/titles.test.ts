import { expect, test } from "vitest";
import { assistant, rowsOf, user } from "../build.ts";
import { readRecords } from "../data.ts";

test.each([
  ["<pr_description>\nConsider the following PR description:\nDates sort wrongly", "Dates sort wrongly"],
  [
    "<uploaded_files>\n/repo\n</uploaded_files>\nI've uploaded a repository.\n<issue_description>\nDates sort wrongly",
    "Dates sort wrongly",
  ],
  ["<b>Why</b> is this bold?", "<b>Why</b> is this bold?"],
  ["What does <task> mean?", "What does <task> mean?"],
])("a title leaves out a harness's wrapping, and nothing else: %j", async (opening, title) => {
  const [row] = rowsOf(await readRecords([{ messages: [user(opening), assistant("Done.")] }]));
  expect([row.title, row.sequel]).toEqual([title, ""]);
});
