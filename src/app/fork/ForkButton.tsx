import { GitFork } from "lucide-react";
import { lazy, type ReactNode, Suspense, use, useEffect } from "react";
import type { Opened } from "../../store/workspace.ts";
import { ReadingContext } from "../../views/transcript/reading.ts";
import { useForking } from "./forking.ts";

const ForkDialog = lazy(async () => ({ default: (await import("./ForkDialog.tsx")).ForkDialog }));

const close = (): void => useForking.setState({ asked: null });

/** On a turn. A conversation that is only being shown, as from a link, has none. */
export function ForkButton({ turn }: { turn: number }): ReactNode {
  const key = use(ReadingContext).editable;
  const busy = useForking(({ run }) => run !== null);
  if (key === null) return null;
  return (
    <button
      type="button"
      className="link row fork-button"
      disabled={busy}
      title="Run the conversation again from this turn"
      onClick={() => useForking.setState({ asked: { key, turn } })}
    >
      <GitFork size={13} /> Fork…
    </button>
  );
}

/** The dialog, for whichever of the runs on screen was asked for. */
export function ForkHost({ runs }: { runs: Opened[] }): ReactNode {
  const asked = useForking((state) => state.asked);
  const opened = runs.find(({ row }) => row.key === asked?.key);
  useEffect(() => close, []);
  return <Suspense>{asked && opened && <ForkDialog opened={opened} turn={asked.turn} onClose={close} />}</Suspense>;
}
