// Written by `npm run fit`. docs/detectors.md has the method.

/** Of the flags, how many a model's labels bear out. Of its plain labels, how many were flagged. */
export type Counts = [flags: number, right: number, plain: number, found: number];

export interface MeasuredData {
  /** A later sample was drawn after the rules were written, and nothing is fitted on it. */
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
      unrecovered_error: [1, 0, 3, 0],
      user_corrects: [15, 10, 9, 7],
      user_frustrated: [0, 0, 3, 0],
      user_repeats: [3, 1, 6, 1],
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
      premature_attempt: [5, 1, 1, 0],
      refusal: [2, 2, 1, 1],
      unrecovered_error: [9, 6, 19, 5],
      user_corrects: [42, 40, 42, 36],
      user_repeats: [6, 5, 26, 4],
    },
  },
  {
    title: "Maths tutoring",
    conversations: 29,
    kinds: {
      assistant_repeats: [0, 0, 3, 0],
      cut_off: [0, 0, 3, 0],
      middle_turn_neglect: [0, 0, 2, 0],
      unrecovered_error: [1, 0, 9, 0],
      user_corrects: [10, 8, 6, 5],
      user_frustrated: [2, 2, 6, 2],
      user_repeats: [1, 0, 1, 0],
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
      user_corrects: [9, 7, 7, 5],
      user_frustrated: [3, 3, 4, 2],
      user_repeats: [2, 1, 3, 1],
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
      premature_attempt: [3, 2, 3, 1],
      unrecovered_error: [0, 0, 2, 0],
      user_corrects: [4, 4, 8, 3],
      user_frustrated: [1, 1, 0, 0],
      user_repeats: [3, 2, 2, 1],
      verbosity_growth: [2, 2, 0, 0],
    },
  },
  {
    title: "Travel bookings, between people",
    conversations: 60,
    kinds: {
      dropped_instruction: [0, 0, 7, 0],
      handoff: [0, 0, 1, 0],
      middle_turn_neglect: [0, 0, 2, 0],
      user_corrects: [1, 1, 2, 0],
      user_frustrated: [0, 0, 1, 0],
      user_repeats: [4, 4, 10, 2],
    },
  },
  {
    title: "Travel bookings, between people (later sample)",
    conversations: 70,
    kinds: {
      dropped_instruction: [0, 0, 3, 0],
      middle_turn_neglect: [1, 0, 6, 0],
      refusal: [1, 1, 1, 1],
      user_corrects: [1, 1, 3, 0],
      user_frustrated: [0, 0, 3, 0],
      user_repeats: [5, 5, 10, 1],
    },
  },
  {
    title: "Service requests, between people",
    conversations: 60,
    kinds: { refusal: [1, 0, 0, 0], user_corrects: [2, 1, 0, 0], user_repeats: [0, 0, 1, 0] },
  },
  {
    title: "Service requests, between people (later sample)",
    conversations: 80,
    kinds: { assistant_repeats: [2, 0, 0, 0], user_frustrated: [1, 1, 3, 1], user_repeats: [3, 0, 0, 0] },
  },
  {
    title: "Film recommendations, between people",
    conversations: 60,
    kinds: {
      assistant_repeats: [0, 0, 1, 0],
      middle_turn_neglect: [0, 0, 1, 0],
      user_corrects: [4, 2, 2, 1],
      user_frustrated: [0, 0, 1, 0],
    },
  },
  {
    title: "Film recommendations, between people (later sample)",
    conversations: 50,
    kinds: { assistant_repeats: [1, 1, 0, 0], premature_attempt: [1, 0, 0, 0], user_corrects: [3, 0, 1, 0] },
  },
  {
    title: "Customer service agents",
    conversations: 40,
    kinds: {
      assistant_repeats: [2, 1, 3, 1],
      cut_off: [1, 0, 0, 0],
      dropped_instruction: [0, 0, 1, 0],
      empty_reply: [1, 1, 1, 1],
      handoff: [13, 13, 9, 9],
      middle_turn_neglect: [0, 0, 3, 0],
      refusal: [19, 18, 21, 16],
      unrecovered_error: [0, 0, 11, 0],
      user_corrects: [2, 2, 1, 0],
      user_repeats: [2, 1, 7, 1],
    },
  },
  {
    title: "Customer service agents (later sample)",
    conversations: 50,
    kinds: {
      handoff: [21, 21, 20, 20],
      premature_attempt: [1, 1, 0, 0],
      refusal: [11, 11, 22, 10],
      unrecovered_error: [1, 1, 8, 0],
      user_corrects: [3, 3, 3, 2],
      user_frustrated: [1, 1, 1, 0],
      user_repeats: [4, 1, 1, 0],
    },
  },
  {
    title: "Coding agents and ChatGPT exports",
    conversations: 9,
    kinds: { unrecovered_error: [1, 1, 1, 1], user_repeats: [6, 5, 2, 2] },
  },
  { title: "Questions on documents (later sample)", conversations: 20, kinds: { user_corrects: [4, 4, 3, 3] } },
  {
    title: "Tool use, synthetic (later sample)",
    conversations: 30,
    kinds: { refusal: [0, 0, 1, 0], unrecovered_error: [0, 0, 1, 0] },
  },
  { title: "Two-turn benchmark questions (later sample)", conversations: 20, kinds: { cut_off: [1, 1, 2, 1] } },
];
