import { lazy, type ReactNode, Suspense } from "react";
import { useImport } from "../state/importing.ts";
import { useScoring } from "../state/scoring.ts";

const ScoresDialog = lazy(async () => ({ default: (await import("./ScoresDialog.tsx")).ScoresDialog }));
const MappingDialog = lazy(async () => ({ default: (await import("./MappingDialog.tsx")).MappingDialog }));

export function MappingHost(): ReactNode {
  const request = useImport((state) => state.mapping);
  const dataset = useScoring((state) => state.dataset);
  return (
    <Suspense>
      {request && <MappingDialog {...request} onClose={() => useImport.setState({ mapping: null })} />}
      {dataset && <ScoresDialog dataset={dataset} onClose={() => useScoring.setState({ dataset: null })} />}
    </Suspense>
  );
}
