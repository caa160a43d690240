import { type ReactNode, useEffect, useState } from "react";
import { describeWait, type Wait, watchWaits } from "../../lab/model/waits.ts";

/** Shown while any call to a model waits for its server, which would otherwise look like a run that hangs. */
export function RateLimitNotice(): ReactNode {
  const [wait, setWait] = useState<Wait | null>(null);
  useEffect(() => {
    const channel = watchWaits(setWait);
    return () => channel.close();
  }, []);
  useEffect(() => {
    const timer = setTimeout(() => setWait(null), 1000 * (wait?.seconds ?? 0));
    return () => clearTimeout(timer);
  }, [wait]);
  return (
    wait && (
      <section className="notice" aria-label="Waiting for the server">
        <p className="notice-line" role="status">
          {describeWait(wait)}
        </p>
      </section>
    )
  );
}
