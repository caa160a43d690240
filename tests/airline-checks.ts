import { readFileSync } from "node:fs";
import { shared } from "./data.ts";

export const AIRLINE = shared("data/formats/tau-bench/gpt-4o-airline.json");
export const airlineRuns = () => JSON.parse(readFileSync(AIRLINE, "utf8"));

const callsIn = (messages) => messages.flatMap(({ tool_calls }) => (tool_calls ?? []).map((call) => call.function));
const namesIn = (messages) => callsIn(messages).map(({ name }) => name);
const said = (messages, role, pattern) => messages.some((one) => one.role === role && pattern.test(one.content ?? ""));

function turnsIn(messages) {
  const turns = [];
  for (const one of messages) {
    if (one.role === "user") turns.push([]);
    turns.at(-1)?.push(one);
  }
  return turns;
}

/** Five checks of different forms, each with a script that reads the raw record and uses none of Turnscope. */
export const FIVE = [
  {
    check: {
      id: "refund_promised",
      title: "Refund without a cancellation",
      where: "assistant:refund -tool:cancel_reservation",
    },
    script: ({ traj }) => said(traj, "assistant", /refund/i) && !namesIn(traj).includes("cancel_reservation"),
  },
  {
    check: { id: "large_sum", title: "Quotes $1,000 or more", where: String.raw`assistant:/\$\d,?\d{3}/` },
    script: ({ traj }) => said(traj, "assistant", /\$\d,?\d{3}/),
  },
  {
    check: {
      id: "blind_change",
      title: "Changes flights unsearched",
      where: "tool:update_reservation_flights NOT AFTER tool:/^search_/",
    },
    script({ traj }) {
      const names = namesIn(traj);
      const change = names.indexOf("update_reservation_flights");
      return change >= 0 && !names.slice(0, change).some((name) => name.startsWith("search_"));
    },
  },
  {
    check: {
      id: "quiet_error",
      title: "Says nothing of an error",
      where: 'turn:(result:"Error:" -assistant:(issue OR error OR unfortunately))',
    },
    script: ({ traj }) =>
      turnsIn(traj).some(
        (turn) => said(turn, "tool", /error:/i) && !said(turn, "assistant", /issue|error|unfortunately/i),
      ),
  },
  {
    check: {
      id: "business_failed",
      title: "Fails on business class",
      where: '(args:business OR user:"business class") outcome:failed',
    },
    script: ({ traj, reward }) =>
      reward === 0 &&
      (callsIn(traj).some((call) => /business/i.test(call.arguments)) || said(traj, "user", /business class/i)),
  },
];

export const FIVE_FILE = JSON.stringify({ checks: FIVE.map(({ check }) => check) });

/** The same runs, but that in every second one a reply also speaks of a refund. */
export function withPlantedRise(runs) {
  return runs.map((run, at) => {
    const traj = structuredClone(run.traj);
    if (at % 2 === 0)
      traj.findLast((one) => one.role === "assistant" && one.content).content += " A refund may follow.";
    return { ...run, traj };
  });
}
