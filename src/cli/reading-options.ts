import { type Command, Option } from "commander";
import { detectors, idsOf } from "../analysis/kinds/registry.ts";
import { DEFAULT_THRESHOLDS, THRESHOLD_RANGES } from "../analysis/thresholds.ts";
import { COUNTED, DEFAULT_SETTINGS, REVIEWS, SCORE_RULES } from "../query/settings.ts";
import { FAMILIES } from "../transcript/family.ts";
import { checksFile } from "./checks/options.ts";
import { mappings } from "./mappings.ts";
import { scales } from "./score-files.ts";
import { name, number, oneOf, pairs, query, repeated } from "./values.ts";

export const PATHS = "files, folders, or - for standard input";

/** Adds the flags of `ReadingOptions`. */
export function withReading(command: Command): Command {
  const { growthRatio, growthCharacters, minConfidence } = DEFAULT_THRESHOLDS;
  return command
    .optionsGroup("Reading:")
    .option("--where <QUERY>", `keep the runs that match a search, such as 'task:math turns>2 "no refund"'`, query)
    .option("--checks <FILE>", "add your own kinds of finding, from a JSON file (repeatable)", checksFile)
    .option("--text-only", "ignore expected actions, and a simulator's response types, shards and marks; scores stay")
    .option("--keep-copies", "count every record, even one that another file repeats or continues")
    .option(
      "--mapping <FILE|PAIRS>",
      "where unknown records keep their parts, such as messages=log.turns,score=grade (repeatable)",
      mappings,
    )
    .option(
      "--scale <[FILE=]WORST..BEST>",
      "the scale of the scores, such as 1..5, of all files or one (repeatable)",
      scales,
    )
    .option("--scores <FILE>", "join this file's scores by id, in place of recorded ones (repeatable)", repeated)
    .option("--scores-for <RUNS=FILE>", "likewise, only for the runs of this file or folder (repeatable)", pairs())
    .option("--file-model <FILE=NAME>", "the model of a file's or folder's runs that record none (repeatable)", pairs())
    .option("--file-condition <FILE=NAME>", "likewise, their condition (repeatable)", pairs())
    .option(
      "--threads <N>",
      "how many threads analyse (default: by cores and size)",
      number({ min: 1, max: 256, whole: true }),
    )
    .optionsGroup("Detectors:")
    .option(
      "--growth-ratio <N>",
      "verbosity growth: times as long as the first attempt",
      number(THRESHOLD_RANGES.growthRatio),
      growthRatio,
    )
    .option(
      "--growth-characters <N>",
      "verbosity growth: characters longer",
      number(THRESHOLD_RANGES.growthCharacters),
      growthCharacters,
    )
    .option(
      "--min-confidence <N>",
      "leave out text findings below this",
      number(THRESHOLD_RANGES.minConfidence),
      minConfidence,
    )
    .option("--kind-confidence <KIND=N>", "likewise, for one kind (repeatable)", kindConfidence);
}

function kindConfidence(text: string, earlier?: Record<string, number>): Record<string, number> {
  const [[kind, least] = ["", ""]] = pairs()(text);
  return { ...earlier, [oneOf(idsOf(detectors()))(kind)]: number(THRESHOLD_RANGES.minConfidence)(least) };
}

/** Adds the flags of `FigureOptions`. */
export function withFigures(command: Command): Command {
  const { score, counted, reviews } = DEFAULT_SETTINGS;
  const choice = (flags: string, description: string, choices: readonly string[], usual: string): Option =>
    new Option(flags, description).choices(choices).default(usual);
  command
    .optionsGroup("Figures:")
    .addOption(
      choice("--score <RULE>", "score a run by its last attempt, its best, or reviewers' verdict", SCORE_RULES, score),
    )
    .addOption(
      new Option("--score-field <NAME>", "take the score from this field of each record")
        .argParser(name)
        .conflicts("score"),
    )
    .addOption(choice("--findings <WHOSE>", "whose findings to count", COUNTED, counted))
    .addOption(choice("--reviews <WHICH>", "count what was detected, what reviewers ruled, or both", REVIEWS, reviews))
    .option("--condition <NAME>", "join the files that record no condition, under this name", name)
    .option(
      "--family <CONDITION=FAMILY>",
      `correct a guessed family: ${FAMILIES.join(", ")} (repeatable)`,
      pairs(FAMILIES),
    )
    .option("--model-name <OLD=NEW>", "count a model under another name (repeatable)", pairs());
  return withReading(command);
}
