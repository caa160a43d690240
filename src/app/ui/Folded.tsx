import type { ReactNode } from "react";

interface Props {
  title: string;
  /** What it lacks, in a few words. */
  lack: string;
  /** They stay, since another choice may have something to show. */
  controls?: ReactNode;
  /** What it would show, and how to get there. */
  children: ReactNode;
}

/** A section with nothing to show, as one line that opens. */
export function Folded({ title, lack, controls, children }: Props): ReactNode {
  return (
    <section className="card folded" aria-label={title}>
      <h2>{title}</h2>
      <details>
        <summary>{lack}</summary>
        {children}
      </details>
      {controls}
    </section>
  );
}
