import { failureModes } from "../analysis/kinds/registry.ts";

export interface Term {
  name: string;
  meaning: string;
  /** How prose spells it, as a regular expression. A word too common to be marked has none. */
  spelt?: string;
}

/** The product's one vocabulary. The page and the report explain their words from it. */
export const TERMS: Term[] = [
  {
    name: "Turn",
    meaning: "What the user says, and all that the assistant does in reply, tool calls included.",
  },
  {
    name: "Run",
    meaning: "A conversation, seen as one try at an instruction.",
  },
  {
    name: "Instruction",
    meaning: "One request or test case, known by its task id. It can be run many times, by several models.",
    spelt: "instructions?",
  },
  { name: "Task", meaning: "The kind of work that an instruction asks for, such as math or airline support." },
  {
    name: "Condition",
    meaning: "The set-up of a run, such as how the request was delivered. Where a file records none, its name serves.",
    spelt: "conditions?",
  },
  {
    name: "Finding",
    meaning: "Something found at one turn, such as a failure mode, with its reason and evidence.",
    spelt: "findings?",
  },
  {
    name: "Failure mode",
    meaning: "One of four ways of getting lost, for which every turn is checked.",
    spelt: "(?:failure )?modes?",
  },
  ...failureModes().map(({ title, description }) => ({
    name: title,
    meaning: `The assistant ${description}.`,
    spelt: title,
  })),
  {
    name: "Risk",
    meaning: "How likely a conversation is to have gone wrong, from 0 to 1, going by its text alone.",
    spelt: "risk",
  },
  { name: "Accuracy", meaning: "The average score. Compare calls it success." },
  { name: "Shard", meaning: "One piece of a request: its intent, or a single requirement.", spelt: "shards?" },
  { name: "Full", meaning: "The condition that gives the whole request at once, as it was first written." },
  {
    name: "Concat",
    meaning: "The condition that gives all the pieces of a request at once, as a list.",
    spelt: "concat(?:enated)?",
  },
  { name: "Sharded", meaning: "The condition that gives a request one piece a turn.", spelt: "sharded" },
  {
    name: "Remedy",
    meaning: "A change meant to win back the accuracy lost over several turns.",
    spelt: "remed(?:y|ies)",
  },
  { name: "Recap", meaning: "A last turn that repeats the whole request.", spelt: "recap" },
  { name: "Fork", meaning: "A conversation run again from one of its turns, with something changed.", spelt: "forks?" },
  {
    name: "Aptitude",
    meaning: "What a good run scores: the 90th percentile of an instruction's runs.",
    spelt: "aptitude",
  },
  {
    name: "Unreliability",
    meaning: "How far a bad run falls below a good one: the 90th percentile less the 10th.",
    spelt: "unreliability",
  },
  {
    name: "pass^k",
    meaning: "The chance that k runs of one instruction all pass.",
    spelt: "pass\\^[k\\d]",
  },
  {
    name: "95% interval",
    meaning: "The range in which the true figure probably lies. The fewer the conversations, the wider it is.",
    spelt: "(?:95% )?intervals?",
  },
  {
    name: "Points",
    meaning: "The difference of two percentages: from 60% to 45% is 15 points.",
    spelt: "(?<=\\b(?:\\d+|percentage) )points",
  },
  { name: "Cohort", meaning: "A set of conversations that is compared with another.", spelt: "cohorts?" },
  {
    name: "Baseline",
    meaning: "What the rest is measured against: the cohort that you trust, or a single-turn condition.",
    spelt: "baseline",
  },
  { name: "Candidate", meaning: "The cohort that may have changed.", spelt: "candidate" },
  {
    name: "Signal",
    meaning: "Something measured in every conversation, such as its tool calls, retries or tokens.",
    spelt: "signals?",
  },
  {
    name: "Paired",
    meaning: "Each instruction is set against itself on the other side, so that hard and easy ones cancel out.",
    spelt: "paired",
  },
  {
    name: "Scope drift",
    meaning: "The share of tool calls outside what the task declares, or what the baseline's runs of it used.",
    spelt: "scope drift",
  },
];

const MARKED = TERMS.filter(({ spelt }) => spelt);

/** A word inside a name from the data, as in `sharded_v2` or `bench/sharded-math`, is no term. */
const ANY_TERM = new RegExp(`(?<![\\w/-])(?:${MARKED.map(({ spelt }) => `(${spelt})`).join("|")})(?![\\w/-])`, "gi");

interface Mention {
  term: Term;
  start: number;
  end: number;
}

/** The first mention of each term, in the order of the text. */
export function mentionsIn(text: string): Mention[] {
  const first = new Map<Term, Mention>();
  for (const { index, 0: written, ...groups } of text.matchAll(ANY_TERM)) {
    const term = MARKED.find((_, at) => groups[at + 1] !== undefined);
    if (term && !first.has(term)) first.set(term, { term, start: index, end: index + written.length });
  }
  return [...first.values()];
}
