// Written by `npm run fit`. docs/measurements.md has the method.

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
export const MEASURED: MeasuredData[] = [
  {
    title: "Long chats with standing instructions",
    conversations: 143,
    kinds: {
      assistant_repeats: [0, 0, 3, 0],
      cut_off: [0, 0, 1, 0],
      dropped_instruction: [11, 11, 56, 9],
      empty_reply: [0, 0, 1, 0],
      middle_turn_neglect: [9, 7, 14, 4],
      unrecovered_error: [0, 0, 3, 0],
      user_corrects: [9, 8, 9, 6],
      user_frustrated: [0, 0, 3, 0],
      user_repeats: [1, 1, 6, 1],
    },
  },
  {
    title: "Programming help",
    conversations: 117,
    kinds: {
      assistant_repeats: [11, 9, 11, 5],
      cut_off: [44, 44, 51, 44],
      dropped_instruction: [0, 0, 6, 0],
      middle_turn_neglect: [2, 2, 8, 2],
      premature_attempt: [2, 2, 1, 0],
      refusal: [2, 2, 1, 1],
      unrecovered_error: [10, 6, 19, 5],
      user_corrects: [38, 37, 42, 33],
      user_repeats: [6, 6, 26, 4],
    },
  },
  {
    title: "Maths tutoring",
    conversations: 29,
    kinds: {
      assistant_repeats: [0, 0, 3, 0],
      cut_off: [0, 0, 3, 0],
      middle_turn_neglect: [0, 0, 2, 0],
      unrecovered_error: [0, 0, 9, 0],
      user_corrects: [7, 6, 6, 4],
      user_frustrated: [2, 2, 6, 2],
      user_repeats: [0, 0, 1, 0],
    },
  },
  {
    title: "Small talk and role-play",
    conversations: 43,
    kinds: {
      assistant_repeats: [0, 0, 1, 0],
      cut_off: [2, 2, 4, 2],
      dropped_instruction: [0, 0, 2, 0],
      empty_reply: [1, 1, 1, 1],
      middle_turn_neglect: [1, 0, 2, 0],
      refusal: [3, 2, 0, 0],
      user_corrects: [8, 8, 7, 5],
      user_frustrated: [1, 1, 4, 0],
      user_repeats: [1, 0, 3, 0],
    },
  },
  {
    title: "Writing with a model",
    conversations: 26,
    kinds: {
      assistant_repeats: [3, 1, 2, 1],
      cut_off: [4, 4, 6, 4],
      dropped_instruction: [2, 2, 5, 1],
      middle_turn_neglect: [4, 4, 6, 3],
      premature_attempt: [1, 1, 3, 1],
      unrecovered_error: [0, 0, 2, 0],
      user_corrects: [3, 3, 8, 3],
      user_repeats: [3, 2, 2, 1],
      verbosity_growth: [2, 2, 0, 0],
    },
  },
  {
    title: "Travel bookings, between people",
    conversations: 150,
    kinds: {
      assistant_repeats: [4, 2, 0, 0],
      dropped_instruction: [0, 0, 10, 0],
      handoff: [0, 0, 1, 0],
      middle_turn_neglect: [2, 1, 8, 0],
      refusal: [1, 1, 1, 1],
      unrecovered_error: [1, 0, 0, 0],
      user_corrects: [4, 2, 5, 0],
      user_frustrated: [1, 1, 4, 0],
      user_repeats: [12, 11, 20, 1],
    },
  },
  {
    title: "Travel bookings, between people (blind sample)",
    conversations: 11,
    kinds: { refusal: [1, 1, 0, 0], user_repeats: [5, 4, 0, 0] },
  },
  {
    title: "Service requests, between people",
    conversations: 153,
    kinds: {
      assistant_repeats: [1, 1, 0, 0],
      refusal: [1, 0, 0, 0],
      user_corrects: [6, 3, 0, 0],
      user_frustrated: [1, 1, 3, 0],
      user_repeats: [5, 0, 1, 0],
    },
  },
  {
    title: "Service requests, between people (blind sample)",
    conversations: 24,
    kinds: {
      assistant_repeats: [9, 0, 0, 0],
      unrecovered_error: [2, 0, 0, 0],
      user_corrects: [7, 6, 0, 0],
      user_repeats: [2, 1, 0, 0],
    },
  },
  {
    title: "Film recommendations, between people",
    conversations: 128,
    kinds: {
      assistant_repeats: [1, 1, 1, 0],
      middle_turn_neglect: [0, 0, 1, 0],
      user_corrects: [6, 3, 3, 0],
      user_frustrated: [2, 0, 1, 0],
      user_repeats: [1, 0, 0, 0],
    },
  },
  {
    title: "Film recommendations, between people (blind sample)",
    conversations: 2,
    kinds: { user_repeats: [1, 0, 0, 0] },
  },
  {
    title: "Customer service agents",
    conversations: 189,
    kinds: {
      assistant_repeats: [41, 40, 3, 1],
      cut_off: [2, 1, 0, 0],
      dropped_instruction: [0, 0, 1, 0],
      empty_reply: [1, 1, 1, 1],
      handoff: [89, 89, 29, 29],
      middle_turn_neglect: [9, 4, 3, 0],
      premature_attempt: [1, 1, 0, 0],
      refusal: [61, 60, 43, 22],
      unrecovered_error: [7, 6, 19, 0],
      user_corrects: [41, 33, 4, 0],
      user_frustrated: [19, 14, 1, 0],
      user_repeats: [64, 63, 8, 1],
    },
  },
  {
    title: "Customer service agents (blind sample)",
    conversations: 133,
    kinds: {
      cut_off: [3, 3, 0, 0],
      handoff: [63, 63, 0, 0],
      premature_attempt: [2, 0, 0, 0],
      refusal: [45, 45, 0, 0],
      user_corrects: [6, 4, 0, 0],
      user_frustrated: [9, 9, 0, 0],
      user_repeats: [3, 3, 0, 0],
    },
  },
  {
    title: "Coding agents and ChatGPT exports",
    conversations: 9,
    kinds: { assistant_repeats: [5, 2, 0, 0], unrecovered_error: [1, 1, 1, 1], user_repeats: [5, 5, 2, 2] },
  },
  {
    title: "Questions on documents",
    conversations: 20,
    kinds: { user_corrects: [4, 4, 3, 3], user_repeats: [1, 1, 0, 0] },
  },
  {
    title: "Tool use, synthetic",
    conversations: 30,
    kinds: { refusal: [0, 0, 1, 0], unrecovered_error: [0, 0, 1, 0] },
  },
  { title: "Two-turn benchmark questions", conversations: 20, kinds: { cut_off: [1, 1, 2, 1] } },
  {
    title: "Bargaining, between people (blind sample)",
    conversations: 8,
    kinds: { middle_turn_neglect: [2, 0, 0, 0], premature_attempt: [5, 0, 0, 0], user_corrects: [1, 0, 0, 0] },
  },
  { title: "Search agents (blind sample)", conversations: 4, kinds: { user_repeats: [6, 0, 0, 0] } },
];
