import type { ReactNode } from "react";
import type { Experiments, Kind, Setup } from "../../store/lab/stored.ts";
import { FAULT_LAB } from "./faults/kind.ts";
import type { KindView } from "./kind.ts";
import { PLANNER } from "./planner/kind.ts";
import { RETEST } from "./retest/kind.ts";
import { SHARDED } from "./sharded/kind.ts";

export const KINDS: { [K in Kind]: KindView<Experiments[K]> } = {
  sharded: SHARDED,
  faults: FAULT_LAB,
  planner: PLANNER,
  retest: RETEST,
};

export const KIND_NAMES = Object.keys(KINDS).filter((name): name is Kind => name in KINDS);

export function describeSetup<K extends Kind>({ kind, experiment }: Setup<K>): string[] {
  return KINDS[kind].describe(experiment);
}

export function OwnResults<K extends Kind>({ kind, experiment }: { kind: K; experiment?: Experiments[K] }): ReactNode {
  const { Results }: KindView<Experiments[K]> = KINDS[kind];
  return <Results experiment={experiment} />;
}
