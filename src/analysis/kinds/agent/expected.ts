import { expectedLines } from "../../causes/aligned-calls.ts";
import { changeDepartures, type Departure } from "../../causes/expected-faults.ts";
import { unsaidStatements } from "../../causes/unsaid.ts";
import type { ConversationIndex } from "../../conversation-index.ts";
import type { Detection } from "../../detection.ts";
import { type Kind, NOT_APPLICABLE, type Rule } from "../kind.ts";

function detection({ turn, step, trace }: Departure, ending = ""): Detection {
  const explain: Detection["explain"] = () => {
    const { reason, evidence } = trace();
    return { reason: reason + ending, evidence };
  };
  return { turn, step, explain };
}

const everywhere = (found: Detection[]): Rule => ({ applies: () => true, find: () => found });

function byChanges(id: string, wording: Pick<Kind, "title" | "description" | "advice">): Kind {
  const fromExpectation = (index: ConversationIndex): Rule | null =>
    expectedLines(index) &&
    everywhere(changeDepartures(index).flatMap((one) => (one.kind === id ? detection(one) : [])));
  return { ...NOT_APPLICABLE, ...wording, id, version: 1, fromExpectation };
}

export const EXPECTED_KINDS: Kind[] = [
  byChanges("wrong_action", {
    title: "Wrong action",
    description: "makes a change that was not expected",
    advice: "Make each tool that changes something check the policy's conditions itself.",
  }),
  byChanges("wrong_argument", {
    title: "Wrong argument",
    description: "makes an expected change with other arguments",
    advice: "Have the agent check each argument against what the user asked for before it calls.",
  }),
  byChanges("missing_action", {
    title: "Missing action",
    description: "never makes a change that was expected",
    advice: "Have the agent go through each of the user's requests before it closes or hands over.",
  }),
  {
    ...NOT_APPLICABLE,
    id: "missing_information",
    version: 1,
    title: "Missing information",
    description: "never says something that the grader wanted said",
    advice: "Have the agent work out counts and totals with a tool, and answer each question before it closes.",
    fromExpectation(index) {
      const { statements = [], checks = [] } = index.conversation.expectation ?? {};
      const isChecked = statements.length > 0 || checks.some(({ kind }) => kind === "statement");
      return isChecked ? everywhere(unsaidStatements(index).map((one) => detection(one))) : null;
    },
  },
];

/** The first wrong change that stands. Later ones often follow from it. */
export function neverUndone(index: ConversationIndex): Rule | null {
  const first = changeDepartures(index).find(({ kind }) => kind !== "missing_action");
  return (
    expectedLines(index) && {
      applies: ({ calls }) => calls.length > 0,
      find: () => (first ? [detection(first, " It was never undone.")] : []),
    }
  );
}
