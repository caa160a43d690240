import { lazy, type ReactNode, Suspense, useEffect } from "react";
import type { Opened } from "../../store/workspace.ts";
import { useForking } from "./forking.ts";

const ForkDialog = lazy(async () => ({ default: (await import("./ForkDialog.tsx")).ForkDialog }));

const close = (): void => useForking.setState({ asked: null });

/** The dialog, for whichever of the runs on screen was asked for. */
export function ForkHost({ runs }: { runs: Opened[] }): ReactNode {
  const asked = useForking((state) => state.asked);
  const opened = runs.find(({ row }) => row.key === asked?.key);
  useEffect(() => close, []);
  return <Suspense>{asked && opened && <ForkDialog opened={opened} turn={asked.turn} onClose={close} />}</Suspense>;
}
