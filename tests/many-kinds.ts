/** Sixty kinds, each of which finds the steps that say its own number, as in "[17]". */
export const MANY_KINDS = Array.from({ length: 60 }, (_, number) => ({
  id: `says_${number}`,
  version: 1,
  title: `Says ${number}`,
  description: `says the number ${number}`,
  advice: `Keep ${number} out of the prompt.`,
  applies: () => true,
  find: ({ transcript }) =>
    transcript.flatMap(({ index: turn, steps }) =>
      steps
        .filter(({ message }) => message.text.includes(`[${number}]`))
        .map(({ index: step }) => ({
          turn,
          step,
          explain: () => ({ reason: `The reply says ${number}.`, evidence: [{ turn, quote: `[${number}]` }] }),
        })),
    ),
}));

/** Thirty runs of two turns. The first `saying` of them say [59] at both steps of turn 2. */
export const runsSaying = (saying, model) =>
  Array.from({ length: 30 }, (_, at) => ({
    id: `${model}-${at}`,
    condition: model,
    task_id: `t${at}`,
    score: 1,
    messages: [
      { role: "user", content: `Hello from desk ${at}.` },
      { role: "assistant", content: "Hello." },
      { role: "user", content: "Thank you." },
      { role: "assistant", content: at < saying ? "Welcome [59]." : "Welcome." },
      { role: "assistant", content: at < saying ? "Goodbye [59]." : "Goodbye." },
    ],
  }));
