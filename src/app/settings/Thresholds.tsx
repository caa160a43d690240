import { type ReactNode, useState } from "react";
import { DEFAULT_THRESHOLDS, type Limits, THRESHOLD_RANGES } from "../../analysis/thresholds.ts";
import { change } from "../state/queries.ts";
import { Section } from "./Section.tsx";

const LABELS: Record<keyof Limits, string> = {
  growthRatio: "Verbosity growth: times as long as the first attempt",
  growthCharacters: "Verbosity growth: characters longer than the first attempt",
  minConfidence: "Lowest confidence of a finding from text",
};

const NAMES = Object.keys(LABELS) as (keyof Limits)[];

export function Thresholds({ thresholds }: { thresholds: Limits }): ReactNode {
  const [typed, setTyped] = useState<Partial<Record<keyof Limits, string>>>({});
  const apply = async (limits: Limits): Promise<void> => {
    await change((workspace) => workspace.save({ thresholds: limits }));
    setTyped({});
  };
  const edited = {
    ...thresholds,
    ...Object.fromEntries(Object.entries(typed).map(([name, text]) => [name, Number(text)])),
  };
  const differs = (a: Limits, b: Limits): boolean => NAMES.some((name) => a[name] !== b[name]);
  return (
    <Section
      title="Detector thresholds"
      about="After a change, every conversation is analysed again in the background. The Review screen sets a confidence for each kind."
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          apply(edited);
        }}
      >
        {NAMES.map((name) => (
          <label key={name} className="setting">
            {LABELS[name]}
            <input
              type="number"
              required
              step="any"
              {...THRESHOLD_RANGES[name]}
              value={typed[name] ?? thresholds[name]}
              onChange={(event) => setTyped({ ...typed, [name]: event.target.value })}
            />
          </label>
        ))}
        <div className="row actions">
          <button
            type="button"
            className="button"
            disabled={!differs(edited, DEFAULT_THRESHOLDS)}
            onClick={() => apply(DEFAULT_THRESHOLDS)}
          >
            Restore defaults
          </button>
          <button type="submit" className="button primary" disabled={!differs(edited, thresholds)}>
            Apply
          </button>
        </div>
      </form>
    </Section>
  );
}
