import { faultIds, kindNamed } from "../../analysis/kinds/registry.ts";
import type { Filter } from "../../query/filter.ts";
import { ENOUGH, type Headline } from "../headlines/headline.ts";
import { wilson } from "../intervals.ts";
import { count, counted, interval, percent } from "../wording.ts";
import { type ChatFigures, elsewhere, rateOf, type Share } from "./figures.ts";

const LISTED = 3;

export const UNSCORED: Filter = { outcome: ["unscored"] };

/** The conversations that count as having gone wrong. */
export function wentWrong(kinds = faultIds()): Filter {
  return { ...UNSCORED, mode: kinds, "-limited": ["yes"] };
}

const shown = (share: Share): string => percent(rateOf(share));
export const outOf = ([wrong, checked]: Share): string => `${count(wrong)} of ${count(checked)}`;

function howMany({ wrong, conversations }: ChatFigures): Headline {
  const unchecked = conversations - wrong[1];
  const others = unchecked > 0 ? ` Left out: ${count(unchecked)}.` : "";
  const share = wrong[1] < ENOUGH ? outOf(wrong) : `${shown(wrong)} of`;
  return {
    topic: "accuracy",
    claim:
      wrong[0] === 0
        ? "No chat shows a sign of going wrong."
        : `${share} ${unchecked > 0 ? "the fully checked " : ""}chats show signs of going wrong.`,
    detail: `${outOf(wrong)} have a finding (95% interval: ${interval(wilson(...wrong))}). With no scores this rests on the detectors, which miss some faults and flag some good chats.${others}`,
    pick: wrong[0] === 0 ? UNSCORED : wentWrong(),
  };
}

function onWhat({ topics, wrong: all }: ChatFigures): Headline[] {
  const worse = topics.filter((topic) => topic.worse).slice(0, LISTED);
  if (worse.length === 0 && topics.length > 1) {
    const detail = `Among ${counted(topics.length, "topic")}, none is worse by more than chance could explain.`;
    return [
      {
        topic: "model",
        claim: "No topic clearly goes wrong more than the rest.",
        detail,
        pick: wentWrong(),
        isNull: true,
      },
    ];
  }
  return worse.map(({ title, wrong, kind, quotes: [quote] }) => ({
    topic: kind ?? "model",
    claim: `“${title}”: ${shown(wrong)} of chats go wrong, against ${shown(elsewhere(wrong, all))} elsewhere.`,
    detail: `${outOf(wrong)}${kind ? `, most often by ${kindNamed(kind).title.toLowerCase()}` : ""}.${quote ? ` One user wrote: “${quote}”` : ""}`,
    pick: { ...wentWrong(), topic: [title] },
  }));
}

function how({ kinds: [first, ...others], wrong }: ChatFigures): Headline[] {
  if (!first) return [];
  const next = others
    .slice(0, LISTED)
    .map(({ kind, conversations }) => `${kindNamed(kind).title.toLowerCase()} (${count(conversations)})`);
  return [
    {
      topic: first.kind,
      claim: `The commonest sign is “${kindNamed(first.kind).title}”, in ${count(first.conversations)} of the ${count(wrong[0])}.`,
      detail: `There the assistant ${kindNamed(first.kind).description}.${next.length > 0 ? ` Next: ${next.join(", ")}.` : ""}`,
      pick: wentWrong([first.kind]),
    },
  ];
}

function whether({ trend }: ChatFigures): Headline {
  if (!trend) {
    const detail = `That takes a start time, such as a timestamp field, on ${ENOUGH} or more chats both before and after some day.`;
    return {
      topic: "coverage",
      claim: "There are too few dates to tell a rise or a fall.",
      detail,
      pick: UNSCORED,
      isNull: true,
    };
  }
  const { before, after, clear } = trend;
  const way = (rateOf(after.wrong) ?? 0) > (rateOf(before.wrong) ?? 0) ? "rising" : "falling";
  return {
    topic: "spread",
    claim: clear ? `The share that goes wrong is ${way}.` : "There is no clear rise or fall.",
    detail: `${shown(after.wrong)} since ${after.from} (${outOf(after.wrong)}), against ${shown(before.wrong)} before (${outOf(before.wrong)}).`,
    pick: { ...wentWrong(), since: [after.from] },
    isNull: !clear,
  };
}

/** How many went wrong, on what, how, and whether that is rising. */
export function chatSentences(figures?: ChatFigures | null): Headline[] {
  if (!figures || figures.wrong[1] === 0) return [];
  return figures.wrong[0] === 0
    ? [howMany(figures)]
    : [howMany(figures), ...onWhat(figures), ...how(figures), whether(figures)];
}

/** The other main findings, less the one on the commonest kind, which these sentences give. */
export function besideChats(headlines: Headline[], figures?: ChatFigures | null): Headline[] {
  return headlines.filter(({ topic }) => topic !== figures?.kinds[0]?.kind);
}
