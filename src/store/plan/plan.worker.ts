import { CallLimit } from "../../lab/model/call-limit.ts";
import { ModelClient } from "../../lab/model/client.ts";
import type { Endpoint } from "../../lab/model/endpoint.ts";
import type { RunEnd } from "../../lab/model/runner.ts";
import type { Advice, AdviceHost } from "../../lab/planner/advice/advice.ts";
import { adviseOpen, type OpenRequest } from "../../lab/planner/advice/open.ts";
import { adviseScripted, type ScriptedRequest } from "../../lab/planner/advice/scripted.ts";
import { askPortraits, type SeriesRequest, type TurnPortrait } from "../../lab/planner/portrait/series.ts";
import { serve } from "../watched.ts";

export type PlanRequest = ScriptedRequest | (OpenRequest & { endpoint: Endpoint });

const cancelling = new AbortController();
const { signal } = cancelling;

const planner = {
  advise: (request: PlanRequest, onProgress: AdviceHost["onProgress"]): Promise<Advice> =>
    "scenario" in request
      ? adviseScripted(request, { signal, onProgress })
      : adviseOpen(request, request.endpoint, { signal, onProgress }),
  portray: (
    request: SeriesRequest,
    { calls, ...endpoint }: Endpoint & { calls: number },
    onTurn: (made: TurnPortrait) => void,
  ): Promise<RunEnd> => askPortraits(new ModelClient(endpoint, new CallLimit(calls)).chat, request, onTurn),
  cancel: (): void => cancelling.abort(),
};

export type Planner = typeof planner;

serve(planner);
