import { create } from "zustand";
import { persist } from "zustand/middleware";
import {
  baseUrlFault,
  DEFAULT_CONCURRENCY,
  DEFAULT_TIMEOUT_SECONDS,
  type Endpoint,
  hostOf,
} from "../../lab/model/endpoint.ts";
import { rememberedJson } from "../state/remembered.ts";

const BLANK = {
  baseUrl: "",
  model: "",
  apiKey: "",
  keepKey: false,
  concurrency: String(DEFAULT_CONCURRENCY),
  timeout: String(DEFAULT_TIMEOUT_SECONDS),
};

export type EndpointForm = typeof BLANK;

/** The one server of all that asks a model, as last typed. The key stays in memory unless the user asks to keep it. */
export const useEndpointForm = create<EndpointForm>()(
  persist(() => BLANK, {
    name: "turnscope.endpoint",
    storage: rememberedJson(),
    partialize: (form) => ({
      ...form,
      baseUrl: baseUrlFault(form.baseUrl.trim()) ? "" : form.baseUrl,
      apiKey: form.keepKey ? form.apiKey : "",
    }),
  }),
);

export function endpointOf({ baseUrl, model, apiKey, timeout }: EndpointForm): Endpoint {
  return { baseUrl: baseUrl.trim(), model: model.trim(), apiKey: apiKey.trim(), timeoutSeconds: Number(timeout) };
}

/** What keeps the form from naming a model on a server, or null. */
export function endpointLack(form: EndpointForm): string | null {
  const { baseUrl, model } = endpointOf(form);
  if (!hostOf(baseUrl)) return "Name a server, starting with http:// or https://.";
  return baseUrlFault(baseUrl) ?? (model ? null : "Name a model.");
}
