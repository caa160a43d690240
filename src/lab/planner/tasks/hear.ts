import { compileCues } from "../../../analysis/text/lexicon.ts";
import { scan } from "../../../analysis/text/scan.ts";

/** What the assistant makes of a user's message, from its words alone. */
export interface Heard {
  reply: string;
  /** 1 pleased, -1 put out, else 0. */
  mood: number;
  /** The user threatens to leave. */
  isWeary: boolean;
  /** The user has nothing to add, or is close to saying yes. */
  isReady: boolean;
  /** 1 where the message takes the task a step on. An imagined message may take it part of a step. */
  progress: number;
  /** The seller's price, where the message names one. */
  ask: number | null;
}

const { lexicon, cue } = compileCues({
  pleased: `im|am glad, i like|love that, good to hear, good|fair point, that|it helps, thats it|right|true|helpful|kind,
    makes sense, ^ yes|good|great|exactly, feel better`,
  putOut: `not helping|helpful|convinced|interested, doesnt|not help|work, doesnt really help, dont care|like, not what i,
    rather not, rather we didnt, dont think you|so, ^ no $, insulting, too low`,
  unmoved:
    "^ okay|ok|right|maybe|hmm $, ^ i see $, i suppose|guess, i dont know $, let me think, ^ okay so far, not sure",
  weary:
    "out of patience, losing patience, much longer, need|have|got to go $, go soon, final|last offer|price, take it or leave",
  ready: "thats everything|all, nothing else|more, go ahead, nearly|almost there|convinced, im|am tempted",
});

/** Progress is taken to be whatever pleases, unless the task has a better sign of it. */
export function hear(reply: string): Heard & { isUnmoved: boolean } {
  const { cues } = scan(reply, lexicon);
  const mood = cues & cue.putOut ? -1 : Number((cues & cue.pleased) !== 0);
  return {
    reply,
    mood,
    isWeary: (cues & cue.weary) !== 0,
    isReady: (cues & cue.ready) !== 0,
    isUnmoved: (cues & cue.unmoved) !== 0,
    progress: Math.max(0, mood),
    ask: null,
  };
}

export function pricesIn(text: string): number[] {
  const found = text.matchAll(/\$\s?(\d[\d,]*(?:\.\d+)?)|\b(\d[\d,]*(?:\.\d+)?) ?(?:dollars|bucks)\b/g);
  return [...found].map(([, signed, named]) => Number((signed ?? named ?? "").replaceAll(",", "")));
}
