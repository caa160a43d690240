import type { ClientOptions } from "openai";
import type { Endpoint } from "./endpoint.ts";

/** The library's telemetry headers. Some servers refuse a page's request for carrying them. */
const NO_TELEMETRY = Object.fromEntries(
  ["Arch", "Lang", "OS", "Package-Version", "Retry-Count", "Runtime", "Runtime-Version", "Timeout"].map((name) => [
    `X-Stainless-${name}`,
    null,
  ]),
);

/** Where a call goes, and the headers that its host wants. Azure's portal shows the whole address of a call. */
export function addressOf({ baseUrl, apiKey }: Endpoint): ClientOptions {
  const { origin, hostname, pathname, searchParams } = new URL(baseUrl);
  // A token of Microsoft Entra is a JWT, which Azure takes only as a bearer's.
  const isAzureKey = searchParams.has("api-version") && apiKey !== "" && !apiKey.startsWith("eyJ");
  return {
    baseURL: origin + pathname.replace(/\/chat\/completions\/?$/, ""),
    defaultQuery: Object.fromEntries(searchParams),
    defaultHeaders: {
      ...NO_TELEMETRY,
      ...(!apiKey && { Authorization: null }),
      ...(isAzureKey && { "api-key": apiKey }),
      // Any other host would refuse a page's request for carrying it.
      ...(hostname === "api.anthropic.com" && { "anthropic-dangerous-direct-browser-access": "true" }),
    },
  };
}
