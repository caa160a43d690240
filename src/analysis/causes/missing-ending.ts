import { greatest, group } from "d3-array";
import { lastPlace } from "../kinds/agent/cut-off.ts";
import { argumentsIn, leavesOf } from "./arguments.ts";
import type { Explanation } from "./missing.ts";
import { at, HUMAN, handedOver, handoffIn, spoken } from "./missing.ts";
import { DECLINES } from "./talk.ts";
import { firstOf, quoted, type Said, saidIn, sentencesOf } from "./trace.ts";

const STOPS = /###\w|\bbye\b|that['’]s all|that is all/i;

/** Nobody ended it: the user asked something, and the record holds no reply. */
export const stopped: Explanation = ({ index, talk }) => {
  const { parting } = talk;
  if (
    !parting ||
    STOPS.test(parting) ||
    !/\?|please/i.test(parting) ||
    /thank/i.test(parting) ||
    index.conversation.ending
  )
    return undefined;
  const note = `The record stops at the user's message, with no reply and no goodbye, as when a limit on steps is reached: ${quoted(parting)}.`;
  return at(lastPlace(index), { notes: [note], pattern: { tool: null, detail: "stopped" } });
};

/** It ended on the same call, over and over. */
export const looped: Explanation = ({ index: { calls } }) => {
  const last = calls.at(-1);
  const since =
    calls.findLastIndex(({ name, arguments: given }) => name !== last?.name || given !== last.arguments) + 1;
  const [first, times] = [calls[since], calls.length - since];
  if (!first || times < 4) return undefined;
  const notes = [`It ended by making the same call of ${first.name} ${times} times.`];
  return at(
    first,
    { how: "stalled", notes, pattern: { tool: null, detail: "stalled" } },
    { ...spoken(first), text: first.name },
  );
};

export const endedWaiting: Explanation = ({ index, action, lines }) => {
  const last = index.conversation.messages.at(-1);
  const closing = index.transcript.at(-1)?.reply.slice(-300) ?? "";
  const isWaiting = /confirm|proceed|provide|go ahead|user id/i.test(closing) && !/anything else/i.test(closing);
  const goesOn =
    last?.role === "user" &&
    (index.transcript.length === 1 || /\b(?:yes|go ahead|please proceed|confirm)\b/i.test(last.text.slice(0, 200)));
  if (!last || !isWaiting || !goesOn || handoffIn(lines) || action.byUser) return undefined;
  const stop = /###[\w-]+###/.exec(last.text)?.[0];
  const note = `It was waiting for the user, who answered and ended the conversation${stop ? ` (${stop})` : ""} in one message: ${quoted(last.text)}.`;
  const promise = saidIn(index.transcript.at(-1), (text) => /\btransfer/i.test(text));
  if (promise && HUMAN.test(`${last.text}`))
    return at(
      promise,
      {
        notes: [
          `It spoke of handing over in turn ${promise.turn} (${quoted(promise.text)}), and the user left on that.`,
        ],
        pattern: { tool: null, detail: "sent_away" },
      },
      promise,
    );
  return at(lastPlace(index), { notes: [note], pattern: { tool: null, detail: "ended" } });
};

const COURTESY = /anything else|let me know|feel free|thank|apolog|sorry/i;

/** The same words, over and over. */
export const stalled: Explanation = ({ index }) => {
  const LEAST = 4;
  const said = index.transcript.flatMap(({ index: turn, steps }) => {
    const { index: step = 1, message } = steps.at(-1) ?? {};
    const own = [...new Set(sentencesOf(message?.text ?? ""))];
    return own.flatMap((text): Said[] => (text.length > 50 && !COURTESY.test(text) ? [{ turn, step, text }] : []));
  });
  const most = greatest(group(said, ({ text }) => text).values(), ({ length }) => length) ?? [];
  const [first, second] = most;
  if (!first || !second || most.length < LEAST) return undefined;
  const note = `From turn ${first.turn} it went in circles, and said ${quoted(first.text)} ${most.length} times.`;
  return at(second, { how: "stalled", notes: [note], pattern: { tool: null, detail: "stalled" } }, second);
};

export const gaveUp: Explanation = (missing) => {
  const { lines, action, index } = missing;
  const handoff = handoffIn(lines);
  if (!handoff || action.byUser || lines.some(({ actual }) => actual && !actual.handoff)) return undefined;
  const request = missing.talk.requests.at(-1);
  const why = leavesOf(argumentsIn(handoff.arguments)).flatMap(([, text]) => sentencesOf(text));
  const reason = why.find((text) => DECLINES.test(text) || /\bnot\b/.test(text)) ?? why.at(-1);
  const notes = [
    handedOver(missing),
    reason && reason.length > 20 && `Its note for the person says: ${quoted(reason)}.`,
    request && `It left this request open: ${quoted(request.text)}.`,
  ];
  const isAsked = HUMAN.test(index.transcript[handoff.turn - 1]?.prompt ?? "");
  const block = isAsked
    ? firstOf(index.transcript.slice(0, handoff.turn - 1), (turn) =>
        saidIn(
          turn,
          (text) =>
            DECLINES.test(text) &&
            !/\bif\b|\?/i.test(text) &&
            (missing.talk.hasVerb(text) || /policy|eligib/i.test(text)),
        ),
      )
    : undefined;
  if (block)
    return at(
      block,
      {
        how: "dead_end",
        notes: [`It told the user in turn ${block.turn}: ${quoted(block.text)}.`, notes[0]],
        pattern: { tool: handoff.name, detail: "handoff" },
      },
      block,
    );
  const said = { ...spoken(handoff), text: handoff.name };
  return index.calls.includes(handoff)
    ? at(
        handoff,
        {
          notes,
          how: reason && DECLINES.test(reason) ? "gave_up" : undefined,
          pattern: { tool: handoff.name, detail: "handoff" },
        },
        said,
      )
    : undefined;
};
