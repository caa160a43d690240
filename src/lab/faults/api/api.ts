// The simulated support API. It checks arguments and rejects what cannot be done. It does not enforce the support
// policy, which is only in the agent's prompt.

import { z } from "zod";
import { tryParseJson } from "../../../formats/json/parse.ts";
import type { ChatTool } from "../../model/chat.ts";
import { BILLING } from "./billing.ts";
import { MESSAGING } from "./messaging.ts";
import { type Body, type Operation, Rejection } from "./operation.ts";
import type { State } from "./state.ts";
import { SUBSCRIPTIONS } from "./subscriptions.ts";

export const OPERATIONS: Operation[] = [...BILLING, ...SUBSCRIPTIONS, ...MESSAGING];

/** The API's documentation, as a model is given it. */
export const TOOLS: ChatTool[] = OPERATIONS.map(({ name, description, input }) => {
  const { $schema: _, ...parameters } = z.toJSONSchema(input);
  return { name, description, parameters };
});

export interface ApiCall {
  name: string;
  /** As the model wrote them. */
  arguments: string;
}

export interface Result {
  body: Body;
  isError: boolean;
}

/** The names that the API wants for its arguments, by their documented ones. */
type Renamed = ReadonlyMap<string, string>;

export const argumentsSchema = z.record(z.string(), z.unknown());

export function operationNamed(name: string): Operation | undefined {
  return OPERATIONS.find((one) => one.name === name);
}

export function failure(status: number, error: string, message: string): Result {
  return { body: { error, status, message }, isError: true };
}

/** Any call gets an answer, and one that fails changes nothing. */
export function callApi(state: State, call: ApiCall, renamed: Renamed = new Map()): Result {
  const operation = operationNamed(call.name);
  if (!operation) return failure(404, "unknown_operation", `There is no operation ${call.name}.${hintFor(call.name)}`);
  const wanted = (name: string): string => renamed.get(name) ?? name;
  const documented = Object.keys(operation.input.shape);
  const names = documented.map(wanted);
  const invalid = (why: string): Result =>
    failure(400, "invalid_arguments", `${why} ${call.name} takes: ${names.join(", ") || "nothing"}.`);

  const { data: given } = argumentsSchema.safeParse(tryParseJson(call.arguments.trim() || "{}"));
  if (!given) return invalid("The arguments are not a JSON object.");
  const unknown = Object.keys(given).filter((name) => !names.includes(name));
  if (unknown.length > 0) return invalid(`Unknown argument: ${unknown.join(", ")}.`);
  // Models often write null for an argument that they mean to leave out.
  const present = documented.filter((name) => (given[wanted(name)] ?? null) !== null);
  try {
    const body = operation.perform(state, Object.fromEntries(present.map((name) => [name, given[wanted(name)]])));
    return { body: structuredClone(body), isError: false };
  } catch (error) {
    if (error instanceof Rejection) return failure(error.status, error.code, error.message);
    if (!(error instanceof z.ZodError)) throw error;
    return invalid(error.issues.map(({ path, message }) => `${wanted(String(path[0]))}: ${message}.`).join(" "));
  }
}

/** Names the operations that act on the same thing, as a command line does for a mistyped command. */
function hintFor(name: string): string {
  const objectOf = (one: string): string => one.slice(one.indexOf("_") + 1).replace(/s$/, "");
  const near = OPERATIONS.filter((one) => objectOf(one.name) === objectOf(name));
  return near.length > 0 ? ` Did you mean: ${near.map((one) => one.name).join(", ")}?` : "";
}
