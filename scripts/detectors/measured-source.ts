import { groupBy } from "./data.ts";
import { labelledKinds, type Outcome, tally } from "./measures/chats.ts";

const TITLES: Record<string, string> = {
  programming: "Programming help",
  writing: "Writing with a model",
  tutoring: "Maths tutoring",
  casual: "Small talk and role-play",
  challenge: "Long chats with standing instructions",
  MWOZ: "Travel bookings, between people",
  SGD: "Service requests, between people",
  ReDial: "Film recommendations, between people",
  tau: "Customer service agents",
  "mt-rag": "Questions on documents",
  glaive: "Tool use, synthetic",
  "mt-bench": "Two-turn benchmark questions",
  craigslist: "Bargaining, between people",
  agentrx: "Customer service agents",
  hotpotqa: "Search agents",
  assistants: "Coding agents and ChatGPT exports",
};

/** The source of the module from which the page takes its figures. */
export function measuredSource(outcomes: Outcome[]): string {
  const data = [...groupBy(outcomes, ({ source, blind }) => `${TITLES[source]}${blind ? " (blind sample)" : ""}`)].map(
    ([title, own]) => {
      const counts = labelledKinds(outcomes).map((kind) => {
        const { flags, right, plain, found } = tally(own, [kind]);
        return [kind, [flags, right, plain, found]] as const;
      });
      const kinds = Object.fromEntries(counts.filter(([, tallies]) => tallies.some(Boolean)));
      return { title, conversations: own.length, kinds };
    },
  );
  return `// Written by \`npm run fit\`. docs/measurements.md has the method.

/** Of the flags, how many a model's labels bear out. Of its plain labels in conversations drawn at random, how many were flagged. */
export type Counts = [flags: number, right: number, plain: number, found: number];

export interface MeasuredData {
  /** A blind sample was drawn for having a flag, and counts the flags that it had before anyone read it. */
  title: string;
  conversations: number;
  /** By the id of a kind. One with neither a flag nor a plain label is absent. */
  kinds: Record<string, Counts>;
}

/** Each kind of data, as analysed with weights that were fitted without it. */
export const MEASURED: MeasuredData[] = ${JSON.stringify(data)};
`;
}
