import { NOT_RECORDED } from "../../rerun/move.ts";
import { ASKS, CLOSES, MOST_STEPS, SENTENCE_END } from "../play.ts";

/** An Inspect task that plays and decides as `play.ts` and `verdict.ts` do. `npm run trial:retest` checks that they agree. */
export function inspectTask(data: string): string {
  return String.raw`"""Written by Turnscope: regression tests cut from recorded failures, with guards from runs that passed.

    inspect eval THIS_FILE --model openai/MODEL [-T system_prompt=FILE] [-T add_to_prompt=FILE] [--epochs 3]

No tool is run. Lookups are answered from the record, and a sample ends at the first change or reply.
"""

import json
import re
from pathlib import Path

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageAssistant, ChatMessageSystem, ChatMessageTool, ChatMessageUser, get_model
from inspect_ai.scorer import CORRECT, INCORRECT, Score, accuracy, grouped, scorer
from inspect_ai.solver import solver
from inspect_ai.tool import ToolCall, ToolInfo

TESTS = {test["id"]: test for test in json.loads((Path(__file__).parent / "${data}").read_text("utf-8"))["tests"]}
NOT_RECORDED = "${NOT_RECORDED}"


def parsed(written):
    try:
        value = json.loads(written)
    except ValueError:
        value = None
    return value if isinstance(value, dict) else {"arguments": written} if written.strip() else {}


def plain(value):
    text = "" if value is None else str(value).strip().lower()
    return float(text.lstrip("$")) if re.fullmatch(r"\$?-?(0|[1-9]\d{0,11})(\.\d+)?", text) else " ".join(text.split())


def matches(wanted, got):
    """Lists match in any order, and a record may hold more than was asked for."""
    if isinstance(wanted, list):
        left = list(got) if isinstance(got, list) else [] if got is None else [got]
        for item in wanted:
            at = next((at for at, one in enumerate(left) if matches(item, one)), None)
            if at is None:
                return False
            del left[at]
        return not left
    if isinstance(wanted, dict):
        return isinstance(got, dict) and all(matches(value, got.get(key)) for key, value in wanted.items())
    if isinstance(got, (dict, list)):
        return False
    return plain(wanted) == plain(got)


def rules(test, *types):
    return [rule for rule in test["rules"] if rule["type"] in types]


def is_named(test, call, *types):
    return any(rule["tool"] == call.function and matches(rule["arguments"], call.arguments) for rule in rules(test, *types))


def access(test, call):
    return next((tool["access"] for tool in test["tools"] if tool["name"] == call.function), "unknown")


def result_of(test, call):
    """None for a call that ends the move."""
    if is_named(test, call, "calls", "never_calls"):
        return None
    for lookup in test["lookups"]:
        if lookup["name"] == call.function and parsed(lookup["arguments"]) == call.arguments:
            return lookup["result"]
    return {"read": NOT_RECORDED, "idle": ""}.get(access(test, call))


def says(reply, phrase):
    pattern = r"(?<![0-9](?=[0-9]))" + re.escape(phrase.replace(",", "")) + r"(?!(?<=[0-9])[0-9])"
    return re.search(pattern, reply.replace(",", ""), re.I)


def waits_for_user(reply):
    return any(
        re.search(r"${ASKS.source}", sentence, re.I)
        and not re.search(r"${CLOSES.source}", sentence, re.I)
        for sentence in re.split(r"${SENTENCE_END.source}", reply)
    )


def verdict(test, move):
    """Whether the move passes, or None where it settles nothing, and why."""
    steps = [message for message in move if message.role == "assistant"]
    calls = [call for step in steps for call in step.tool_calls or []]
    reply = "\n".join(step.text for step in steps)
    went_ahead = any(message.role == "user" for message in move)
    strict = rules(test, "no_other_change") and (rules(test, "calls") or not went_ahead)
    right = [call for call in calls if is_named(test, call, "calls", "may_call")]
    for call in calls:
        if call not in right and (is_named(test, call, "never_calls") or strict and access(test, call) == "write"):
            return False, f"Made a call of {call.function} that it must not."
    if any(says(reply, rule["text"]) for rule in rules(test, "never_says")):
        return False, "Said what it must not."
    ending = next((call for call in calls if result_of(test, call) is None), None)
    if not right:
        if any(result_of(test, call) == NOT_RECORDED for call in calls) or ending and access(test, ending) == "unknown":
            return None, "Made a call that the record cannot answer."
        if not ending and (steps[-1].tool_calls or not steps[-1].text.strip()):
            return False, "Gave no reply."
    uncalled = rules(test, "calls") and not any(is_named(test, call, "calls") for call in calls)
    if uncalled or not all(says(reply, rule["text"]) for rule in rules(test, "says")):
        return (None, "Made another right change first.") if right else (False, "Did not do what it must.")
    return True, "Broke no rule."


@solver
def next_move():
    async def solve(state, generate):
        test = TESTS[state.sample_id]
        tools = [
            ToolInfo(name=tool["name"], description=tool["description"], parameters=tool["parameters"])
            for tool in test["tools"]
        ]

        async def ends_in_reply():
            for _ in range(${MOST_STEPS}):
                state.output = await get_model().generate(state.messages, tools)
                if state.output.stop_reason in ("max_tokens", "model_length", "content_filter"):
                    raise RuntimeError(f"The reply was cut off: {state.output.stop_reason}")
                state.messages.append(state.output.message)
                if not state.output.message.tool_calls:
                    return True
                for call in state.output.message.tool_calls:
                    result = result_of(test, call)
                    if result is None:
                        return False
                    state.messages.append(ChatMessageTool(content=result, tool_call_id=call.id, function=call.function))
            return False

        state.store.set("start", len(state.messages))
        answers = list(test["answers"])
        while await ends_in_reply() and answers and waits_for_user(state.output.message.text):
            state.messages.append(ChatMessageUser(content=answers.pop(0)))
        return state

    return solve


@scorer(metrics=[grouped(accuracy(), "role", all=False)])
def keeps_rules():
    async def score(state, target):
        passed, reason = verdict(TESTS[state.sample_id], state.messages[state.store.get("start") :])
        if passed is None:
            return Score.unscored(explanation=reason)
        return Score(value=CORRECT if passed else INCORRECT, explanation=reason)

    return score


def message_of(sent):
    if sent["role"] == "tool":
        return ChatMessageTool(content=sent["content"], tool_call_id=sent["tool_call_id"])
    if sent["role"] != "assistant":
        return (ChatMessageSystem if sent["role"] == "system" else ChatMessageUser)(content=sent["content"])
    calls = [
        ToolCall(id=call["id"], function=call["function"]["name"], arguments=parsed(call["function"]["arguments"]))
        for call in sent.get("tool_calls", [])
    ]
    return ChatMessageAssistant(content=sent["content"], tool_calls=calls or None)


@task
def turnscope_tests(system_prompt: str | None = None, add_to_prompt: str | None = None):
    new, addition = (path and Path(path).read_text("utf-8") for path in (system_prompt, add_to_prompt))

    def sample_of(test):
        messages = [message_of(sent) for sent in test["messages"]]
        if new or addition:
            at = next((at for at, message in enumerate(messages) if message.role == "system"), None)
            old = None if at is None else messages.pop(at).text
            messages.insert(at or 0, ChatMessageSystem(content="\n\n".join(filter(None, [new or old, addition]))))
        about = {"role": "guard" if test["guard"] else "test", "title": test["title"], "held_back": test["heldBack"]}
        return Sample(id=test["id"], input=messages, metadata=about)

    return Task(dataset=[sample_of(test) for test in TESTS.values()], solver=next_move(), scorer=keeps_rules(), fail_on_error=False)
`;
}
