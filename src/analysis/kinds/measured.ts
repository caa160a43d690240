// Written by `npm run fit`. docs/measurements.md has the method.

/** Of the flags, how many a model's labels bear out. Of its plain labels, how many were flagged. */
export type Counts = [flags: number, right: number, plain: number, found: number];

export interface MeasuredData {
  /** A blind sample was drawn for having a flag, after the rules were settled, so its plain labels are not counted. */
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
      middle_turn_neglect: [7, 6, 14, 4],
      unrecovered_error: [0, 0, 3, 0],
      user_corrects: [11, 9, 9, 7],
      user_frustrated: [0, 0, 3, 0],
      user_repeats: [1, 1, 6, 1],
    },
  },
  {
    title: "Programming help",
    conversations: 117,
    kinds: {
      assistant_repeats: [5, 5, 11, 4],
      cut_off: [44, 44, 51, 44],
      dropped_instruction: [0, 0, 6, 0],
      middle_turn_neglect: [2, 2, 8, 2],
      premature_attempt: [1, 1, 1, 0],
      refusal: [2, 2, 1, 1],
      unrecovered_error: [9, 6, 19, 5],
      user_corrects: [40, 39, 42, 36],
      user_repeats: [3, 3, 26, 3],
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
      user_corrects: [6, 6, 6, 4],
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
      user_corrects: [6, 6, 7, 4],
      user_frustrated: [3, 3, 4, 2],
      user_repeats: [0, 0, 3, 0],
    },
  },
  {
    title: "Writing with a model",
    conversations: 26,
    kinds: {
      assistant_repeats: [1, 1, 2, 1],
      cut_off: [4, 4, 6, 4],
      dropped_instruction: [2, 2, 5, 1],
      middle_turn_neglect: [4, 4, 6, 3],
      premature_attempt: [2, 2, 3, 1],
      unrecovered_error: [0, 0, 2, 0],
      user_corrects: [3, 3, 8, 3],
      user_frustrated: [1, 1, 0, 0],
      user_repeats: [2, 2, 2, 1],
      verbosity_growth: [2, 2, 0, 0],
    },
  },
  {
    title: "Travel bookings, between people",
    conversations: 130,
    kinds: {
      dropped_instruction: [0, 0, 10, 0],
      handoff: [0, 0, 1, 0],
      middle_turn_neglect: [0, 0, 8, 0],
      refusal: [1, 1, 1, 1],
      user_corrects: [1, 1, 5, 0],
      user_frustrated: [0, 0, 4, 0],
      user_repeats: [4, 4, 20, 2],
    },
  },
  {
    title: "Travel bookings, between people (blind sample)",
    conversations: 20,
    kinds: {
      assistant_repeats: [2, 1, 0, 0],
      middle_turn_neglect: [1, 1, 0, 0],
      unrecovered_error: [1, 0, 0, 0],
      user_corrects: [6, 4, 0, 0],
      user_frustrated: [2, 2, 0, 0],
      user_repeats: [10, 9, 0, 0],
    },
  },
  {
    title: "Service requests, between people",
    conversations: 140,
    kinds: {
      refusal: [1, 0, 0, 0],
      user_corrects: [1, 1, 0, 0],
      user_frustrated: [1, 1, 3, 1],
      user_repeats: [0, 0, 1, 0],
    },
  },
  {
    title: "Service requests, between people (blind sample)",
    conversations: 13,
    kinds: {
      assistant_repeats: [1, 1, 0, 0],
      user_corrects: [5, 1, 0, 0],
      user_frustrated: [3, 3, 0, 0],
      user_repeats: [6, 0, 0, 0],
    },
  },
  {
    title: "Film recommendations, between people",
    conversations: 110,
    kinds: {
      assistant_repeats: [1, 1, 1, 0],
      middle_turn_neglect: [0, 0, 1, 0],
      user_corrects: [1, 1, 3, 0],
      user_frustrated: [0, 0, 1, 0],
    },
  },
  {
    title: "Film recommendations, between people (blind sample)",
    conversations: 18,
    kinds: {
      premature_attempt: [5, 0, 0, 0],
      refusal: [1, 0, 0, 0],
      user_corrects: [6, 2, 0, 0],
      user_frustrated: [5, 0, 0, 0],
      user_repeats: [2, 1, 0, 0],
      verbosity_growth: [1, 0, 0, 0],
    },
  },
  {
    title: "Customer service agents",
    conversations: 90,
    kinds: {
      assistant_repeats: [2, 1, 3, 1],
      cut_off: [1, 0, 0, 0],
      dropped_instruction: [0, 0, 1, 0],
      empty_reply: [1, 1, 1, 1],
      handoff: [34, 34, 29, 29],
      middle_turn_neglect: [0, 0, 3, 0],
      premature_attempt: [1, 1, 0, 0],
      refusal: [30, 29, 43, 26],
      unrecovered_error: [1, 1, 19, 0],
      user_corrects: [1, 1, 4, 1],
      user_frustrated: [1, 1, 1, 0],
      user_repeats: [1, 1, 8, 1],
    },
  },
  {
    title: "Customer service agents (blind sample)",
    conversations: 99,
    kinds: {
      assistant_repeats: [39, 39, 0, 0],
      cut_off: [1, 1, 0, 0],
      handoff: [55, 55, 0, 0],
      middle_turn_neglect: [15, 5, 0, 0],
      premature_attempt: [5, 1, 0, 0],
      refusal: [59, 59, 0, 0],
      unrecovered_error: [8, 6, 0, 0],
      user_corrects: [61, 41, 0, 0],
      user_frustrated: [31, 18, 0, 0],
      user_repeats: [82, 77, 0, 0],
    },
  },
  {
    title: "Coding agents and ChatGPT exports",
    conversations: 9,
    kinds: { unrecovered_error: [1, 1, 1, 1], user_repeats: [5, 5, 2, 2] },
  },
  { title: "Questions on documents", conversations: 20, kinds: { user_corrects: [4, 4, 3, 3] } },
  {
    title: "Tool use, synthetic",
    conversations: 30,
    kinds: { refusal: [0, 0, 1, 0], unrecovered_error: [0, 0, 1, 0] },
  },
  { title: "Two-turn benchmark questions", conversations: 20, kinds: { cut_off: [1, 1, 2, 1] } },
];
