import type { z } from "zod";
import { create, type StoreApi, type UseBoundStore } from "zustand";
import { persist } from "zustand/middleware";
import type { Limits } from "../../../store/lab/stored.ts";
import { rememberedJson } from "../../state/remembered.ts";
import { type EndpointForm, endpointOf } from "../endpoint.ts";

/** What the set-up of every kind of experiment asks. */
export interface CommonForm {
  name: string;
  /** Empty for the estimate's. */
  budget: string;
  where: "scripted" | "server";
}

export const COMMON: CommonForm = { name: "", budget: "", where: "scripted" };

type FormStore<Form> = UseBoundStore<StoreApi<Form>>;

/** What was last chosen, kept in this browser, but for the budget and `forOneRun`, which suit one run only. */
export function rememberedForm<Form extends CommonForm>(
  name: string,
  blank: Form,
  forOneRun: Partial<Form> = {},
): FormStore<Form> {
  return create<Form>()(
    persist(() => blank, {
      name: `turnscope.setup.${name}`,
      storage: rememberedJson(),
      partialize: (form) => ({ ...form, ...forOneRun, budget: "" }),
    }),
  );
}

export function toggled(values: string[], value: string): string[] {
  return values.includes(value) ? values.filter((other) => other !== value) : [...values, value];
}

export interface Narrowing {
  tasksLeftOut: string[];
  limit: string;
}

export function narrowed<Item extends { task: string }>(all: Item[], form: Narrowing): Item[] {
  return all.filter(({ task }) => !form.tasksLeftOut.includes(task)).slice(0, limitOf(form));
}

/** Undefined for all. */
export function limitOf({ limit }: Narrowing): number | undefined {
  return Number(limit) >= 1 ? Math.floor(Number(limit)) : undefined;
}

/** The part of an experiment that says where its calls go, and how many. */
export function servedLimits({ budget }: CommonForm, server: EndpointForm): Limits & { baseUrl: string } {
  const { baseUrl, timeoutSeconds } = endpointOf(server);
  return {
    baseUrl,
    timeoutSeconds,
    budget: budget === "" ? null : Number(budget),
    concurrency: Number(server.concurrency),
  };
}

/** By an experiment's field: what to say when its value is refused. */
export type Rules = Partial<Record<PropertyKey, string>>;

const RULES: Rules = {
  runs: "The number of runs must be a whole number, from 1.",
  seed: "The seed must be a whole number.",
  maxTurns: "The turn cap must be a whole number, from 1.",
  maxTokens: "The tokens of a reply must be a whole number, from 1.",
  budget: "The budget must be a whole number of tokens.",
  concurrency: "The calls at once must be a whole number, from 1.",
  timeoutSeconds: "The time-out must be more than 0 seconds.",
};

export function brokenRule({ issues: [issue] }: z.ZodError, own: Rules): string {
  const field = issue?.path[0] ?? "";
  return own[field] ?? RULES[field] ?? `${String(field)}: ${issue?.message}`;
}
