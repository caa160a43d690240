import { baseUrlFault, type Endpoint } from "../lab/model/endpoint.ts";
import { UsageError } from "./errors.ts";

/** `server` is what to call it where none is named. */
export function endpointOf(model: string, options: { baseUrl?: string; timeout: number }, server: string): Endpoint {
  const baseUrl = options.baseUrl ?? process.env.OPENAI_BASE_URL;
  // There is no default: transcripts go only to a host that the user has named.
  if (!baseUrl)
    throw new UsageError(`name ${server} with --base-url or OPENAI_BASE_URL, such as https://api.openai.com/v1`);
  const fault = baseUrlFault(baseUrl);
  if (fault) throw new UsageError(fault);
  return {
    baseUrl,
    model,
    apiKey: process.env.OPENAI_API_KEY?.trim() ?? "",
    timeoutSeconds: options.timeout,
  };
}
