// The acts and rewards for planning an open conversation. They have not been evaluated against real users.

/** The acts of a conversation that is none of the benchmark's tasks, with what a model is told to do for each. */
export const OPEN_ACTS = {
  ask: "Ask for the one missing thing that matters most.",
  confirm: "Check an assumption, or the next step, before acting on it.",
  recap: "List what the user has asked for so far, and ask what is wrong or missing.",
  answer: "Answer, or do what was asked, with what is known.",
  offer: "Set out two or three ways forward, and let the user choose.",
  correct: "Own up to a mistake in an earlier reply, and put it right.",
  reassure: "Acknowledge how the user feels, and say what happens next.",
};
export type OpenAct = keyof typeof OPEN_ACTS;

export const STANDINGS = ["met", "closer", "same", "worse", "left"] as const;
export type Standing = (typeof STANDINGS)[number];

/** Where the user stands after an exchange. */
export const OUTCOMES: Record<Standing, { label: string; when: string; worth: number; ends: boolean }> = {
  met: { label: "Goal met", when: "every goal is met and every preference kept", worth: 1, ends: true },
  closer: { label: "Closer", when: "the user is nearer their goal than at the start", worth: 0.6, ends: false },
  same: { label: "No nearer", when: "nothing has been gained", worth: 0.3, ends: false },
  worse: { label: "Set back", when: "the user is misled or annoyed", worth: 0.1, ends: false },
  left: { label: "User gave up", when: "the user gives up", worth: 0, ends: true },
};

export const TURN_COST = 0.05;

const worths = Object.values(OUTCOMES).map(({ label, worth }) => `${label.toLowerCase()} ${worth}`);
export const OPEN_SCORING = `A rollout's reward is the model's own verdict on how it ends (${worths.join(", ")}), less ${TURN_COST} for each turn.`;
