import type { Format } from "../format.ts";
import { craigslistBargain } from "./craigslist-bargain.ts";
import { inspect } from "./inspect/log.ts";
import { lmEval } from "./lm-eval.ts";
import { lostInConversation } from "./lost-in-conversation.ts";
import { mtBench } from "./mt-bench/answers.ts";
import { pairVotes } from "./mt-bench/votes.ts";
import { promptfoo } from "./promptfoo/results.ts";
import { tauBench } from "./tau-bench.ts";
import { tau2Bench } from "./tau2-bench.ts";
import { tau2Folder } from "./tau2-folder.ts";

/** Benchmarks and evaluation tools. */
export const EVAL_FORMATS: Format[] = [
  lostInConversation,
  tauBench,
  tau2Folder,
  tau2Bench,
  lmEval,
  inspect,
  promptfoo,
  mtBench,
  pairVotes,
  craigslistBargain,
];
