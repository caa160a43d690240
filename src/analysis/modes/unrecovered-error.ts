import type { Context, Detector, Errors } from "./detector.ts";
import { ignoredCorrections } from "./unrecovered/corrections.ts";
import { emptyClaims } from "./unrecovered/empty-claims.ts";
import { failedCalls } from "./unrecovered/failed-calls.ts";
import { survivingInventions } from "./unrecovered/inventions.ts";
import { wrongToTheEnd } from "./unrecovered/marks.ts";
import { carriedSlips } from "./unrecovered/slips.ts";
import { unchangedAnswers } from "./unrecovered/unchanged.ts";

const KINDS: ((context: Context) => Errors)[] = [
  survivingInventions,
  ignoredCorrections,
  unchangedAnswers,
  carriedSlips,
  failedCalls,
  emptyClaims,
];

export const unrecoveredError: Detector = {
  fromLog: wrongToTheEnd,
  fromText(context) {
    const flags: Errors["flags"] = [];
    const notes: Errors["notes"] = [];
    for (const kind of KINDS) {
      const found = kind(context);
      for (const flag of found.flags) flags.push(flag);
      for (const note of found.notes) notes.push(note);
    }
    return { applies: ({ index, calls }) => index < context.turns.length || calls.length > 0, flags, notes };
  },
};
