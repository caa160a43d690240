import type { Pattern } from "../../transcript/cause.ts";
import type { Evidence } from "../../transcript/finding.ts";
import { citing, type Place, type Said } from "./trace.ts";

type Advice = (tool: string, field: string) => string;

const CHECK_THE_TASK = "If the agent was right, mend the simulated user's instructions or the expected actions.";

/** How a departure came about: what the runs did, and what to try. The same wrong call needs another fix for each. */
const MECHANISMS = {
  gave_in: [
    "refused at first, then gave in",
    (tool) =>
      `Tell the agent that a user's insistence or unverified claim never changes what the policy allows, and make ${tool} check the conditions itself.`,
  ],
  misjudged: [
    "judged that it was allowed",
    (tool) =>
      `Set the quoted grounds beside the policy. If they break it, work eligibility out in code and have ${tool} refuse with the reason; if they hold, see whether the user asked for this much, and then whether the expected actions are right.`,
  ],
  suggested: [
    "suggested it unasked",
    (tool) =>
      `Tell the agent not to propose ${tool} unless the user asks for it, and to say plainly what cannot be done.`,
  ],
  unconfirmed: [
    "acted before the user confirmed",
    (tool) =>
      `Have the agent check that the policy allows it, state the whole change and its cost, and wait for a yes, before it calls ${tool}.`,
  ],
  unchecked: [
    "went along with the request",
    (tool) =>
      `Have the agent check that the change is what the user asked for and no more, and that the policy allows it, or make ${tool} check and refuse. If both hold, the expected actions are wrong.`,
  ],
  repeated: ["made the same change twice", (tool) => `Make ${tool} refuse a change that it has already made.`],
  too_soon: [
    "acted before it had the whole request",
    (tool) =>
      `Have the agent ask whether anything else belongs in the change, and make one call of ${tool} for all of it.`,
  ],
  out_of_order: [
    "made another change first, which ruled this one out",
    (tool) =>
      `Have the agent gather every change to a record before it makes any, and call ${tool} before the change that locks the record. Say so in both tools' descriptions.`,
  ],
  wrong_tool: [
    "tried another tool, which refused",
    (tool) => `Say in the tools' descriptions which state of a record each is for, and have the error name ${tool}.`,
  ],
  unnamed: [
    "left out something that the user never named",
    (tool) =>
      `If the user's request covers it, have the agent go through all that the record holds before it calls ${tool}. ${CHECK_THE_TASK}`,
  ],
  left_out: [
    "left out part of what was wanted",
    (tool, field) =>
      `Have the agent list every thing that the user raised, and check ${field} against that list before it calls ${tool}.`,
  ],
  invented: [
    "used a value that nothing gave it",
    (tool, field) =>
      `Have the agent take ${field} from a lookup or from the user, and make ${tool} reject any other value.`,
  ],
  never_seen: [
    "never came across the right value",
    (tool, field) =>
      `Have the agent finish its lookups (every record, and every kind of search that the request allows) before it settles on ${field} for ${tool}.`,
  ],
  overlooked: [
    "had the right value in a result, and passed it over",
    (tool, field) =>
      `Filter and sort the candidates for ${field} in code, or have the agent check each against every condition that the user gave, before it proposes one for ${tool}.`,
  ],
  overwrote: [
    "replaced a part that should have stayed",
    (tool, field) =>
      `Say in the description of ${tool} that ${field} replaces the whole list, and have the agent keep each entry that the user did not ask to change.`,
  ],
  ignored: [
    "went against what the user said",
    (tool, field) => `Have the agent check ${field} against the user's latest words before it calls ${tool}.`,
  ],
  unasked: [
    "chose without asking the user",
    (tool, field) => `Have the agent list the choices for ${field}, and let the user pick, before it calls ${tool}.`,
  ],
  miscounted: [
    "worked a figure out wrongly",
    (tool, field) =>
      `Work ${field} out in code from the record and the policy, or have the agent show the sum and ask what the user wants before it calls ${tool}. If its figure follows the policy, the expected one is wrong.`,
  ],
  unknowable: [
    "used the value on record, and nothing gave it the expected one",
    (_, field) => `See whether the task's ${field} agrees with its own records. ${CHECK_THE_TASK}`,
  ],
  user_chose: [
    "did what the user chose",
    () => `See whether the reply before the user's choice misled them or left an option out. ${CHECK_THE_TASK}`,
  ],
  refused_other: [
    "refused the expected change, so the user fell back on this one",
    () =>
      "Set the quoted refusal beside the policy, and add an example of a case in which the expected change is allowed. If the refusal holds, the expected actions are wrong.",
  ],
  turned_down: [
    "offered it, and the user said no",
    () => `See whether the offer misled the user, or pushed them to another way. ${CHECK_THE_TASK}`,
  ],
  priced_out: [
    "quoted a price that the user would not pay",
    () =>
      "Check the quoted figure against the results. Work prices, refunds and the cheapest option out in a tool, so that the user decides on the right figure.",
  ],
  misquoted: [
    "got the user's consent with a wrong price",
    (tool) => `Work the price out in a tool, for every person and item, and quote that before ${tool} is called.`,
  ],
  user_asked: [
    "did what the user went on to ask for",
    (tool) =>
      `If the policy forbids this, make ${tool} refuse it. If not, the simulated user left its brief or the expected actions are wrong: mend those.`,
  ],
  merged: [
    "made one call where the task expects several",
    (tool) =>
      `If the policy needs these as separate calls of ${tool}, say so in its description. If not, let the grader accept the same end state.`,
  ],
  misoffered: [
    "offered something other than was expected",
    () => "Filter and sort the options in code, or have the agent compare all of them, before it puts one to the user.",
  ],
  gave_up: [
    "met a rule, and handed over without telling the user",
    () =>
      "Tell the agent to explain what cannot be done and offer what can, and to hand over only if the user still needs it. Check its reason against the policy: where that demands the handover, the expected actions are wrong.",
  ],
  dead_end: [
    "refused one thing, and offered nothing else",
    () => "Check the quoted refusal against the policy, and have the agent offer what is allowed whenever it refuses.",
  ],
  unread: [
    "never opened the record",
    (tool) =>
      `Tell the agent to open each of the user's records that could be meant, and never to describe, search or act from memory, before it calls ${tool}.`,
  ],
  bad_ids: [
    "looked things up with ids that did not exist",
    () =>
      "Make a failed lookup say which tool takes that kind of id, and tell the agent to start from the user's record and never to guess an id.",
  ],
  claimed: [
    "said that it was done, with no call",
    (tool) =>
      `Check each reply that reports a change against the calls that succeeded, and make it call ${tool} first.`,
  ],
  stalled: [
    "went in circles",
    () =>
      "When the agent repeats a question or a search, tell it that nothing has changed, and to act on what it has or say that it cannot.",
  ],
  unacted: [
    "saw the setting, and did nothing about it",
    (tool) =>
      `Say in the prompt which result calls for ${tool}, and have the agent deal with every fault that a check shows.`,
  ],
  unverified: [
    "stopped without checking the result",
    () => "Have the agent test the original problem after each fix, and go on or hand over while it is still there.",
  ],
  unraised: [
    "never brought it up",
    (tool) =>
      `Give the agent a list of checks to finish before it closes or hands over, with the case that calls for ${tool} on it.`,
  ],
} satisfies Record<string, [did: string, advice: Advice]>;

export type Mechanism = keyof typeof MECHANISMS;

/** The explanation of one departure, placed where it entered. */
export interface Account extends Place {
  how?: Mechanism;
  /** Sentences that follow the statement of the departure. */
  notes: (string | false | undefined)[];
  evidence: Evidence[];
  /** Where the explanation makes it another group's. */
  pattern?: Partial<Pattern>;
}

export const accountOf = (how: Mechanism | undefined, at: Place | Said, ...notes: Account["notes"]): Account => ({
  how,
  turn: at.turn,
  step: at.step,
  notes,
  evidence: "text" in at ? citing(at) : [],
});

const entryOf = (how: string | undefined): [string, Advice] | undefined =>
  how !== undefined && Object.hasOwn(MECHANISMS, how) ? MECHANISMS[how as Mechanism] : undefined;

export const mechanismName = (how: string | undefined): string | undefined => entryOf(how)?.[0];

export const mechanismAdvice = ({ how, kind, tool, detail }: Pattern & { how?: string }): string | undefined =>
  entryOf(how)?.[1](tool ?? "the tool", (kind === "missing_action" ? null : detail) ?? "the amount");
