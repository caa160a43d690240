import type { ReactNode } from "react";
import type { Row } from "../../query/rows.ts";
import { count } from "../../stats/wording.ts";

const figure = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** What the file records of how the run was served. */
export function RunSignals({ row: { signals, model } }: { row: Row }): ReactNode {
  const { requestedModel, answeredBy, fingerprint, inputTokens, outputTokens, latency, cost } = signals;
  const facts = Object.entries({
    "Asked for": requestedModel !== model && requestedModel,
    "Answered by": answeredBy !== model && answeredBy,
    Fingerprint: fingerprint,
    "Tokens in": inputTokens !== null && count(inputTokens),
    "Tokens out": outputTokens !== null && count(outputTokens),
    Latency: latency !== null && `${figure.format(latency)} s`,
    Cost: cost !== null && `$${figure.format(cost)}`,
  }).filter(([, value]) => value);
  return facts.map(([name, value]) => (
    <span key={name} className="clip" title={String(value)}>
      <span className="muted">{name}</span> {value}
    </span>
  ));
}
