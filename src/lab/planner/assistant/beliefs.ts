import { sum } from "d3-array";
import type { Portrait } from "../portrait/portrait.ts";
import type { Style, Trait } from "../portrait/user-types.ts";
import type { Exchange } from "../tasks/rules.ts";

/** The planner's theory of people: an act appeals in one of four ways, and each decision style favours one. */
const APPEALS: Record<Style, string[]> = {
  directive: ["suggestion", "correction", "proposition", "answer"],
  analytical: ["information", "restatement", "question", "logic", "credibility", "recap"],
  conceptual: ["self-disclosure", "hint", "inquiry", "suggest"],
  behavioural: ["confirm", "reassurance", "reflection", "confirmation", "greeting", "emotion", "other"],
};
const STYLE_OF = new Map(Object.entries(APPEALS).flatMap(([style, acts]) => acts.map((act) => [act, style])));

/** How readily each trait gives way, beside the average. */
const YIELDING: Partial<Record<Trait, number>> = { agreeableness: 1, conscientiousness: -1, neuroticism: -1 };

/** What the planner supposes of the user. Each figure is 0 for an average user, and about 1 at most. */
export interface Beliefs {
  liking(act: string): number;
  patience: number;
}

export const AVERAGE_USER: Beliefs = { liking: () => 0, patience: 0 };

const STYLE_CUE = 2;
const MOOD_CUE = 1.2;
const FAVOURED = 0.6;
const OTHERWISE = -0.2;

/** From the portrait, and from how the user has taken each act so far. */
export function beliefsFrom({ cues, trait }: Portrait, past: Exchange[]): Beliefs {
  const counts: Partial<Record<string, number>> = cues;
  const odds = new Map(
    Object.keys(APPEALS).map((style) => {
      const moods = sum(past, ({ act, mood }) => (STYLE_OF.get(act) === style ? mood : 0));
      return [style, Math.exp(STYLE_CUE * (counts[style] ?? 0) + MOOD_CUE * moods)];
    }),
  );
  const chanceOf = (style = ""): number => (odds.get(style) ?? 0) / sum(odds.values());
  const likings = new Map(
    [...STYLE_OF].map(([act, style]) => {
      const expected = OTHERWISE + (FAVOURED - OTHERWISE) * chanceOf(style);
      const seen = past.findLast((exchange) => exchange.act === act)?.mood;
      return [act, seen === undefined ? expected : (expected + FAVOURED * seen) / 2];
    }),
  );
  const yielding = (trait && YIELDING[trait.value]) ?? 0;
  return {
    liking: (act) => likings.get(act) ?? 0,
    patience: 0.25 - chanceOf("directive") + yielding / 2,
  };
}
