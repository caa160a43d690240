import { Results } from "../../../src/analysis/results.ts";
import { digestOf } from "../../../src/query/digest.ts";
import type { Conversation, Message } from "../../../src/transcript/conversation.ts";
import { FILLINGS, LONG_RUNS, PLACES } from "./growth-shapes.ts";

const ROUNDS = 2;

/** Milliseconds of processor time to analyse and digest, in the faster round. */
function costOf(conversation: Conversation): number {
  const costs = Array.from({ length: ROUNDS }, () => {
    const start = process.cpuUsage();
    digestOf(new Results(conversation));
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  return Math.min(...costs);
}

function filled(piece: (at: number) => string, length: number): string {
  const pieces: string[] = [];
  for (let size = 0; size < length; size += pieces.at(-1)?.length ?? 0) pieces.push(piece(pieces.length));
  return pieces.join("");
}

/** Ten times the input should cost about ten times as much. A quadratic rule shows as about a hundred. */
export function measureGrowth(template: Conversation): void {
  const report = (name: string, size: number, make: (size: number) => Message[]): void => {
    const cost = (times: number): number => costOf({ ...template, task: null, messages: make(size * times) });
    const [large, small] = [cost(10), cost(1)];
    console.log(`  ${name}: ${small.toFixed(0)} ms, ${large.toFixed(0)} ms, ${(large / small).toFixed(1)} times`);
  };
  console.log("Growth on synthetic input, from 500 to 5,000 turns or calls");
  for (const [name, make] of Object.entries(LONG_RUNS)) report(name, 500, (size) => make([...Array(size).keys()]));
  console.log("Growth on synthetic input, from a message of 1 million characters to one of 10 million");
  for (const [filling, piece] of Object.entries(FILLINGS)) {
    for (const [place, around] of Object.entries(PLACES))
      report(`${filling}, as ${place}`, 1e6, (size) => around(filled(piece, size)));
  }
}
