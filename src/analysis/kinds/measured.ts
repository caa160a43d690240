// Written by `npm run fit`. docs/detectors.md has the method.

/** Of the flags, how many a model's labels bear out. Of its plain labels, how many were flagged. */
export type Counts = [flags: number, right: number, plain: number, found: number];

export interface MeasuredData {
  title: string;
  conversations: number;
  /** Nobody read it while the rules were written. */
  unread: boolean;
  /** By the id of a kind. One with neither a flag nor a plain label is absent. */
  kinds: Record<string, Counts>;
}

/** Each kind of data, as analysed with weights that were fitted without it. */
export const MEASURED: MeasuredData[] = [
  {
    title: "Long chats with standing instructions",
    conversations: 143,
    unread: false,
    kinds: {
      assistant_repeats: [0, 0, 3, 0],
      cut_off: [0, 0, 1, 0],
      dropped_instruction: [13, 12, 56, 9],
      empty_reply: [0, 0, 1, 0],
      middle_turn_neglect: [6, 5, 14, 3],
      unrecovered_error: [0, 0, 3, 0],
      user_corrects: [21, 14, 9, 7],
      user_frustrated: [0, 0, 3, 0],
      user_repeats: [3, 1, 6, 1],
      verbosity_growth: [2, 0, 0, 0],
    },
  },
  {
    title: "Programming help",
    conversations: 117,
    unread: false,
    kinds: {
      assistant_repeats: [4, 4, 11, 3],
      cut_off: [44, 44, 51, 44],
      dropped_instruction: [0, 0, 6, 0],
      middle_turn_neglect: [2, 2, 8, 2],
      premature_attempt: [1, 0, 1, 0],
      refusal: [2, 2, 1, 1],
      unrecovered_error: [12, 7, 19, 6],
      user_corrects: [39, 38, 42, 33],
      user_repeats: [15, 13, 26, 8],
    },
  },
  {
    title: "Maths tutoring",
    conversations: 29,
    unread: true,
    kinds: {
      assistant_repeats: [0, 0, 3, 0],
      cut_off: [0, 0, 3, 0],
      middle_turn_neglect: [2, 0, 2, 0],
      premature_attempt: [2, 0, 0, 0],
      unrecovered_error: [0, 0, 9, 0],
      user_corrects: [13, 7, 6, 5],
      user_frustrated: [1, 1, 6, 1],
      user_repeats: [0, 0, 1, 0],
    },
  },
  {
    title: "Small talk and role-play",
    conversations: 43,
    unread: false,
    kinds: {
      assistant_repeats: [0, 0, 1, 0],
      cut_off: [2, 2, 4, 2],
      dropped_instruction: [0, 0, 2, 0],
      empty_reply: [1, 1, 1, 1],
      middle_turn_neglect: [0, 0, 2, 0],
      refusal: [3, 2, 0, 0],
      user_corrects: [11, 7, 7, 4],
      user_frustrated: [2, 2, 4, 1],
      user_repeats: [1, 0, 3, 0],
    },
  },
  {
    title: "Writing with a model",
    conversations: 26,
    unread: false,
    kinds: {
      assistant_repeats: [1, 1, 2, 1],
      cut_off: [4, 4, 6, 4],
      dropped_instruction: [2, 2, 5, 1],
      middle_turn_neglect: [5, 4, 6, 3],
      premature_attempt: [1, 1, 3, 1],
      unrecovered_error: [1, 0, 2, 0],
      user_corrects: [13, 10, 8, 5],
      user_repeats: [3, 2, 2, 1],
      verbosity_growth: [3, 3, 0, 0],
    },
  },
  {
    title: "Travel bookings, between people",
    conversations: 60,
    unread: false,
    kinds: {
      dropped_instruction: [0, 0, 7, 0],
      handoff: [0, 0, 1, 0],
      middle_turn_neglect: [0, 0, 2, 0],
      premature_attempt: [1, 0, 0, 0],
      user_corrects: [0, 0, 2, 0],
      user_frustrated: [0, 0, 1, 0],
      user_repeats: [2, 2, 10, 0],
    },
  },
  {
    title: "Service requests, between people",
    conversations: 60,
    unread: true,
    kinds: {
      premature_attempt: [1, 0, 0, 0],
      refusal: [2, 0, 0, 0],
      user_corrects: [11, 2, 0, 0],
      user_repeats: [0, 0, 1, 0],
    },
  },
  {
    title: "Film recommendations, between people",
    conversations: 60,
    unread: false,
    kinds: {
      assistant_repeats: [0, 0, 1, 0],
      middle_turn_neglect: [0, 0, 1, 0],
      user_corrects: [2, 2, 2, 0],
      user_frustrated: [0, 0, 1, 0],
    },
  },
  {
    title: "Customer service agents",
    conversations: 40,
    unread: false,
    kinds: {
      assistant_repeats: [2, 1, 3, 1],
      cut_off: [1, 0, 0, 0],
      dropped_instruction: [0, 0, 1, 0],
      empty_reply: [1, 1, 1, 1],
      handoff: [13, 13, 9, 9],
      middle_turn_neglect: [0, 0, 3, 0],
      refusal: [22, 21, 21, 17],
      unrecovered_error: [0, 0, 11, 0],
      user_corrects: [4, 4, 1, 0],
      user_repeats: [2, 1, 7, 1],
    },
  },
  {
    title: "Coding agents and ChatGPT exports",
    conversations: 9,
    unread: false,
    kinds: { unrecovered_error: [1, 1, 1, 1], user_repeats: [5, 5, 2, 2] },
  },
];
