import { z } from "zod";
import { baseUrlFault, DEFAULT_CONCURRENCY, DEFAULT_TIMEOUT_SECONDS, type Usage } from "./endpoint.ts";

/** The part of every experiment that may change when it is resumed. */
export const serverSchema = z.object({
  /** The most tokens to spend, across resumes. Null takes the budget that the estimate suggests. */
  budget: z.int().min(0).nullable().default(null),
  concurrency: z.int().min(1).default(DEFAULT_CONCURRENCY),
  timeoutSeconds: z.number().positive().default(DEFAULT_TIMEOUT_SECONDS),
  baseUrl: z.string().nullable().default(null),
});

export type Server = z.infer<typeof serverSchema>;

/** The calls and tokens are those sent to a server. A scripted model costs none. */
export interface ExperimentEstimate extends Usage {
  /** Still to be run. */
  conversations: number;
  /** For the whole experiment: enough if the estimate is low by half, or each conversation is cut off. */
  budget: number;
}

/** Why this model, which is not scripted, cannot be called. Empty where it can, or where there is none. */
export function checkServer(model: string | undefined, baseUrl: string | null): string[] {
  if (model === undefined) return [];
  if (!baseUrl) return [`"${model}" is not a scripted model, so it needs the base URL of its server.`];
  const fault = baseUrlFault(baseUrl);
  return fault ? [fault] : [];
}
