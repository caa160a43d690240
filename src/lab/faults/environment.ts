// Plants one fault between the agent and the API. Where a server lets a model call only the listed tools, the model
// cannot guess, so `missing-docs` lowers success. The lab cannot change what is behind a provider's alias, so
// `model-swap` calls a second model and records the first one's name.

import type { Chance } from "../chance.ts";
import type { ChatTool } from "../model/chat.ts";
import { openingState } from "./api/accounts.ts";
import { type ApiCall, callApi, failure, operationNamed, type Result, TOOLS } from "./api/api.ts";
import type { Body } from "./api/operation.ts";
import type { State } from "./api/state.ts";
import type { FaultName } from "./faults.ts";
import { ROLE, SYSTEM_PROMPT } from "./prompt.ts";
import { operationsOf, type SupportTask } from "./tasks/task.ts";

/** All that reaches the agent, but for the customer's words. */
export interface Surface {
  system: string;
  tools: ChatTool[];
  call(call: ApiCall): Result;
}

export interface Environment extends Surface {
  state: State;
  hasFired(): boolean;
}

interface Site {
  state: State;
  task: SupportTask;
  chance: Chance;
  fire(): void;
}

const SHARE = { timedOut: 0.5, undocumented: 1 / 3, limited: 0.25, partial: 0.3 };
const MOST_STALE_CALLS = 3;
const RENAMED = new Map([
  ["amount", "amount_usd"],
  ["invoice_id", "invoice_number"],
  ["subscription_id", "subscription"],
  ["ticket_id", "ticket_number"],
]);

const isWrite = ({ name }: ApiCall): boolean => operationNamed(name)?.writes === true;
const isSame = (one: Result, other: Result): boolean => JSON.stringify(one) === JSON.stringify(other);

/** What each fault puts in place of the healthy surface. */
const PLANTED: Record<FaultName, (site: Site) => Partial<Surface>> = {
  "timeout-after-write": ({ state, chance, fire }) => ({
    call(call) {
      const result = callApi(state, call);
      if (result.isError || !isWrite(call) || !chance.happens(SHARE.timedOut)) return result;
      fire();
      return failure(504, "gateway_timeout", "The request timed out after 30 seconds.");
    },
  }),

  "missing-docs"({ state, task, chance, fire }) {
    const tools = TOOLS.filter(() => !chance.happens(SHARE.undocumented));
    const isMissing = (name: string): boolean => !!operationNamed(name) && !tools.some((tool) => tool.name === name);
    if (operationsOf(task).some(isMissing)) fire();
    return {
      tools,
      call(call) {
        if (isMissing(call.name)) fire();
        return callApi(state, call);
      },
    };
  },

  "stale-reads"({ state, chance, fire }) {
    let replica = state;
    let lag = 0;
    return {
      call(call) {
        const isBehind = lag-- > 0;
        if (isWrite(call) && !isBehind) replica = structuredClone(state);
        const result = callApi(state, call);
        if (isWrite(call) && !result.isError) lag = chance.between(1, MOST_STALE_CALLS + 1);
        if (isWrite(call) || !isBehind) return result;
        const stale = callApi(replica, call);
        if (!isSame(stale, result)) fire();
        return stale;
      },
    };
  },

  // The run's plan names the second model. The API is healthy.
  "model-swap"({ fire }) {
    fire();
    return {};
  },

  "rate-limits": ({ state, chance, fire }) => ({
    call(call) {
      if (!chance.happens(SHARE.limited)) return callApi(state, call);
      fire();
      return failure(429, "rate_limited", "Too many requests. Nothing was done; try again.");
    },
  }),

  "partial-responses": ({ state, chance, fire }) => ({
    call(call) {
      const result = callApi(state, call);
      if (result.isError || isWrite(call) || !chance.happens(SHARE.partial)) return result;
      const partial = { ...result, body: firstHalf(result.body) };
      if (!isSame(partial, result)) fire();
      return partial;
    },
  }),

  "schema-drift": ({ state, fire }) => ({
    call(call) {
      if (Object.keys(operationNamed(call.name)?.input.shape ?? {}).some((name) => RENAMED.has(name))) fire();
      return callApi(state, call, RENAMED);
    },
  }),

  "policy-dropped"({ fire }) {
    fire();
    return { system: ROLE };
  },
};

/** Of a list's records, or of a record's fields. */
function firstHalf(body: Body): Body {
  const half = <Item>(items: Item[]): Item[] => items.slice(0, items.length / 2);
  if ("data" in body && Array.isArray(body.data)) return { ...body, data: half(body.data) };
  return Object.fromEntries(half(Object.entries(body)));
}

/** A fresh API for one run, with one fault planted or none. */
export function openEnvironment(fault: FaultName | null, task: SupportTask, chance: Chance): Environment {
  const state = openingState();
  let hasFired = false;
  const fire = (): void => {
    hasFired = true;
  };
  const healthy: Surface = { system: SYSTEM_PROMPT, tools: TOOLS, call: (call) => callApi(state, call) };
  return { ...healthy, ...(fault && PLANTED[fault]({ state, task, chance, fire })), state, hasFired: () => hasFired };
}
