import type { Request } from "../../analysis/topics/terms.ts";
import { findTopics, type Topic } from "../../analysis/topics/topics.ts";
import { Budget } from "./budget.ts";
import { ModelClient } from "./client.ts";
import type { Endpoint } from "./endpoint.ts";

/** The smallest limit among the usual servers, that of Text Embeddings Inference. */
const BATCH = 32;

/** Groups requests by an endpoint's embeddings. `onProgress` gets how many have been embedded. */
export async function embeddedTopics(
  requests: Request[],
  endpoint: Endpoint,
  onProgress?: (done: number) => void,
): Promise<Topic[]> {
  const client = new ModelClient(endpoint, new Budget());
  const embeddings: number[][] = [];
  for (let at = 0; at < requests.length; at += BATCH) {
    embeddings.push(...(await client.embed(requests.slice(at, at + BATCH).map(({ text }) => text))));
    onProgress?.(embeddings.length);
  }
  return findTopics(requests, embeddings);
}
