import type { Format } from "../format.ts";
import { langfuse } from "./langfuse.ts";
import { langSmith } from "./langsmith.ts";
import { mlflow } from "./mlflow.ts";
import { openTelemetry } from "./otel/open-telemetry.ts";
import { traceFormat } from "./trace-format.ts";

/** Tracing tools. */
export const TRACE_FORMATS: Format[] = [langfuse, langSmith, mlflow, openTelemetry].map(traceFormat);
