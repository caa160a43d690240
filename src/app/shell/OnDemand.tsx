import { type ComponentType, type ReactNode, useEffect, useReducer } from "react";
import { Loading } from "../ui/states.tsx";

const SCREENS = {
  accuracy: async () => (await import("../accuracy/Accuracy.tsx")).Accuracy,
  checks: async () => (await import("../checks/Checks.tsx")).Checks,
  compare: async () => (await import("../compare/Compare.tsx")).Compare,
  remedies: async () => (await import("../remedies/Remedies.tsx")).Remedies,
  lab: async () => (await import("../lab/Lab.tsx")).Lab,
  replay: async () => (await import("../replay/Replay.tsx")).Replay,
  review: async () => (await import("../review/Review.tsx")).Review,
  share: async () => (await import("../share/SharedLink.tsx")).SharedLink,
  settings: async () => (await import("../settings/Settings.tsx")).Settings,
} satisfies Record<string, () => Promise<ComponentType>>;

type Name = keyof typeof SCREENS;

const outcomes = new Map<Name, PromiseSettledResult<ComponentType>>();

export async function loadScreen(name: Name): Promise<void> {
  const [outcome] = await Promise.allSettled([SCREENS[name]()]);
  outcomes.set(name, outcome);
}

/** Stands in for React's `lazy`, which holds a screen back for 300 ms, however soon its script comes. */
export function OnDemand({ screen }: { screen: Name }): ReactNode {
  const [, redraw] = useReducer((times: number) => times + 1, 0);
  const outcome = outcomes.get(screen);
  useEffect(() => void (outcome || loadScreen(screen).then(redraw)), [outcome, screen]);
  if (outcome?.status === "rejected") throw outcome.reason;
  return outcome ? <outcome.value /> : <Loading />;
}
