import type { ForkRequest } from "../../lab/fork/request.ts";
import { type ForkHost, type ForkServer, runForks } from "../../lab/fork/run.ts";
import type { ExperimentEnd } from "../../lab/model/host.ts";
import { serve } from "../watched.ts";

const forker = {
  run: (request: ForkRequest, server: ForkServer, host: ForkHost): Promise<ExperimentEnd> =>
    runForks(request, server, host),
};

export type Forker = typeof forker;

serve(forker);
