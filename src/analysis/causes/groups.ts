import { type Cause, type Fault, FILE_EDIT, type Pattern } from "../../transcript/cause.ts";
import { PATCH } from "../../transcript/expectation.ts";
import { kindNamed } from "../kinds/registry.ts";
import { effectOf, toolWords, verbIn } from "../tools/effects.ts";
import { NAMES_AN_ID, OF_PAYMENT } from "./arguments.ts";
import { REMOVES } from "./changes.ts";
import { mechanismAdvice } from "./mechanisms.ts";

function groupId({ kind, tool, detail }: Pattern): string {
  return [kind, tool, detail].filter(Boolean).join(".");
}

const withS = (word: string): string =>
  word
    .replace(/([^aeiou])y$/, "$1ie")
    .replace(/(ss|sh|ch|x|z|o)$/, "$1e")
    .concat("s");
const UNCOUNTED = /(?:[^s]s|ing|data|info|mode|money|access|feedback|wifi|vpn)$/;

/** A tool's name as words: `cancel_order` is to "cancel orders". Null where it is not a verb and its object. */
function actOf(tool: string): { verb: string; thing: string; does: string; do: string } | null {
  const [verb, words] = [verbIn(tool), toolWords(tool).filter(Boolean)];
  const object = words.slice(words.indexOf(verb ?? "") + 1);
  if (!verb || /[aei]r$/.test(verb) !== /^(?:order|transfer|register|clear)$/.test(verb) || object.length === 0)
    return null;
  if (object.some((word) => /^(?:to|by|for|from|with|in|on|off|out|up|and|v)$/.test(word))) return null;
  const thing = object.join(" ");
  const things = UNCOUNTED.test(thing) ? thing : withS(thing);
  return {
    verb,
    thing,
    does: `${withS(verb).replace(/^./, (first) => first.toUpperCase())} ${things}`,
    do: `${verb} ${things}`,
  };
}

type Wording = [title: string, advice: string];

const ENDED: Record<string, Wording> = {
  crash: ["The run crashes", "Mend the exception and run these again. They say nothing of the model."],
  empty: [
    "An empty reply ends the run",
    "Ask again when a reply has neither words nor a call, and check that the server parses this model's tool calls.",
  ],
  rate_limit: [
    "The run hits a rate limit",
    "Retry with a growing wait, or run fewer at once, and run these again. They say nothing of the model.",
  ],
  limit: [
    "Runs out of steps, tokens or time",
    "See whether the last steps were making progress. If so raise the limit; if not, tell the agent how much is left.",
  ],
  errors: [
    "Makes failing calls until a limit ends the run",
    "After the second failure in a row, tell the agent to stop guessing, and have the error say where valid values come from.",
  ],
  loop: [
    "Repeats the same calls until a limit ends the run",
    "After the second identical call, answer that nothing has changed and that another way is needed.",
  ],
  filter: [
    "A content filter ends the run",
    "Find the text that trips the filter, and reword it or change the filter's level.",
  ],
};

/** Why a change was never made, where the reason is the same for every tool. */
const NOT_REACHED: Record<string, Wording> = {
  ended: [
    "The user ends the conversation before the change can be made",
    "If the user is simulated, keep it from ending the conversation until the agent has acted. Otherwise ask for consent once, and earlier.",
  ],
  sent_away: [
    "Offers a handover before it has done what it can",
    "Tell the agent to finish every request that its tools can serve before it mentions a person.",
  ],
  stopped: [
    "The run stops before the agent can act",
    "Raise the limit on steps, or have the agent spend fewer: look records up itself, and ask for everything in one question.",
  ],
  asks_for_id: [
    "Insists on an id that it could look up",
    "Tell the agent that when users lack an id, it should look them up and open each of their records to find the one they describe.",
  ],
  unread: ["Never opens the record that it should change", "Have the agent open each of the user's records itself."],
  stalled: ["Goes in circles and never makes the change", "Stop the agent when it repeats itself."],
};

const FAILED_PATCH = new Map<string | null, Wording>([
  [PATCH.given, ["Hands in no patch", "Show the agent its diff before it hands in, and refuse an empty one."]],
  [
    PATCH.applies,
    [
      "Hands in a patch that does not apply",
      "Make the patch with git from the working tree, and leave out scratch files.",
    ],
  ],
  [
    PATCH.keeps,
    [
      "Breaks tests that passed before",
      "Have the agent run the existing tests of every module that it touched before it hands in.",
    ],
  ],
]);

function wrongArgument(tool: string, field: string): Wording {
  const act = actOf(tool);
  const words =
    toolWords(field)
      .filter((word, at) => word && !(at > 0 && /^ids?$/.test(word)))
      .join(" ") + (/[_a-z]ids$/i.test(field) ? "s" : "");
  if (tool === FILE_EDIT)
    return [
      "Edits other files than passing runs do",
      "Have the agent trace the fault to where it arises before it edits.",
    ];
  if (act && NAMES_AN_ID.test(field) && (field === "id" || act.thing.split(" ").includes(words))) {
    const thing = field === "id" ? act.thing : words;
    const isWhole = act.thing.endsWith(thing);
    return [
      `${act.does.split(" ")[0]} ${isWhole ? "" : `the ${act.thing.replace(thing, "").replace(/\s+/g, " ").trim()} of `}the wrong ${thing}`,
      `Have the agent look up every ${thing.replace(/(?<!s)s$/, "")} that could be meant, and name the one it chose to the user before it calls ${tool}.`,
    ];
  }
  const advice = /amount|price|total|count|quantity|num_/i.test(field)
    ? `Work out ${field} in code, inside ${tool} or in a tool of its own, and not in the model.`
    : OF_PAYMENT.test(field)
      ? `Have the agent list the ways to pay, and get the user's choice and any split confirmed, before it calls ${tool}.`
      : `Say in the description of ${tool} how to choose ${field}, and have the agent check its choice against each thing the user asked for before the call.`;
  return [`${act?.does ?? `Calls ${tool}`} with the wrong ${words === "payment" ? "payment method" : words}`, advice];
}

function missingAction(tool: string, detail: string | null): Wording {
  const act = actOf(tool)?.do ?? `call ${tool}`;
  if (detail === "turned_down") return [`The user turns down its offer to ${act}`, "See what the offer told the user."];
  if (detail === "handoff")
    return [
      "Hands over to a person instead of doing the work",
      `Say in the description of ${tool} that it is only for requests that no other tool can serve, and have the agent offer what it can do first.`,
    ];
  if (detail === "declined")
    return [
      `Declines to ${act} when the task expects it`,
      `Set the refusals in these runs beside the policy, and add an example of a case in which ${tool} is allowed. If the refusals hold, the expected actions are wrong.`,
    ];
  if (detail === "locked")
    return [
      `Locks a record before it can ${act}`,
      `Have the agent call ${tool} before the change that locks the record.`,
    ];
  if (detail === "rejected")
    return [
      `Does not recover when ${tool} rejects its call`,
      `Make the errors of ${tool} say what a valid call would be, and tell the agent to correct the call and try again.`,
    ];
  if (detail === "user")
    return [
      `Does not get the user to ${actOf(tool) ? toolWords(tool).join(" ") : act}`,
      `Put the check that leads to ${tool} in a list that the agent must finish before it closes or hands over.`,
    ];
  if (tool === FILE_EDIT)
    return [
      "Leaves out a file that passing runs edit",
      "Have the agent search for every place that shares the fault before it hands in.",
    ];
  if (effectOf({ name: tool, arguments: "" }) === "handoff")
    return ["Does not hand over when it should", `List in the description of ${tool} the cases that need a person.`];
  return [
    `Fails to ${act}`,
    `Say in the prompt when ${tool} is needed, and have the agent go through each of the user's requests before it closes.`,
  ];
}

function wrongAction(tool: string, instead: string | null): Wording {
  const act = actOf(tool);
  if (tool === FILE_EDIT)
    return ["Edits files that passing runs leave alone", "Ask for the smallest change that mends the fault."];
  if (instead)
    return [
      `${act?.does ?? `Calls ${tool}`} when it should ${actOf(instead)?.do ?? `call ${instead}`}`,
      `Say in the descriptions of ${tool} and ${instead} which case each is for.`,
    ];
  const title =
    act && REMOVES.test(act.verb)
      ? `${act.does} that should stay`
      : `${act?.does ?? `Calls ${tool}`} when it should not`;
  return [
    title,
    `Make ${tool} check the policy's conditions itself and refuse with the reason, or have the agent state which condition holds before it calls.`,
  ];
}

function wordingOf({ kind, tool, detail }: Pattern): Wording {
  const { title, advice } = kindNamed(kind);
  if (kind === "cut_off") return ENDED[detail ?? ""] ?? [title, advice];
  if (kind === "missing_action")
    return tool ? missingAction(tool, detail) : (NOT_REACHED[detail ?? ""] ?? [title, advice]);
  if (kind === "missing_information") return ["Does not tell the user what they need to know", advice];
  if (kind === "failed_check")
    return (
      FAILED_PATCH.get(detail) ?? [
        `Fails the check “${detail}”`,
        "Read the grader's note on these runs, and put what it checks into the prompt.",
      ]
    );
  if (!tool) return [TITLES[kind] ?? title, advice];
  if (kind === "wrong_action") return wrongAction(tool, detail);
  if (kind === "wrong_argument") return wrongArgument(tool, detail ?? "arguments");
  if (kind === "ungrounded_argument") return [`Makes up the ${detail ?? "arguments"} for ${tool}`, advice];
  if (kind === "unrecovered_error")
    return [
      `Reports success after ${tool} fails`,
      `Make the errors of ${tool} say that nothing was done, and check each report against the last result.`,
    ];
  if (kind !== "tool_error") return [`${title}: ${tool}`, advice];
  if (detail === "broken")
    return [`${tool} is broken`, `Mend ${tool}, or retry it inside the tool. The model is not at fault.`];
  if (detail === "rate_limit")
    return [`${tool} hits a rate limit`, `Retry inside ${tool} with a growing wait. The model is not at fault.`];
  return detail === "unknown_tool"
    ? [`Calls ${tool}, which does not exist`, kindNamed("guess").advice]
    : [`${tool} fails`, advice];
}

const TITLES: Record<string, string> = {
  unsupported_claim: "Says it did something that no call did",
  left_failing: "Hands in work while its tests or build fail",
  untested_change: "Hands in a change that it never ran",
  tests_edited: "Changes failing tests to fit its code",
};

const groupTitle = (pattern: Pattern): string => wordingOf(pattern)[0];

/** Something specific to try, by how the fault came about where that is known. */
export const groupAdvice = (fault: Pattern & Pick<Fault, "how">): string =>
  mechanismAdvice(fault) ?? wordingOf(fault)[1];

/** Puts a fault in its group, whoever found it: the rules, a judge or a reviewer. */
export function asCause(fault: Fault, sibling: string | null = null): Cause {
  return { ...fault, group: groupId(fault), title: groupTitle(fault), sibling };
}
