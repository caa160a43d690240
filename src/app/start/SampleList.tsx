import type { ReactNode } from "react";
import { SyntheticBadge } from "../ui/states.tsx";
import { openSample, SAMPLES } from "./samples.ts";

export function SampleList(): ReactNode {
  return (
    <section className="card samples" aria-label="Samples">
      <h2>No file at hand?</h2>
      <ul>
        {SAMPLES.map((sample) => (
          <li key={sample.name}>
            <div className="row">
              <strong>{sample.name}</strong>
              {sample.madeBy && <SyntheticBadge />}
            </div>
            <p className="muted">
              {sample.madeBy && `${sample.madeBy}. `}
              {sample.description}
            </p>
            <button type="button" className="button" onClick={() => openSample(sample)}>
              {sample.button}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
