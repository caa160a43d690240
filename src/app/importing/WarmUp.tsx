import { useEffect } from "react";
import { warmUp } from "../../store/client.ts";
import { sampleFile } from "../start/samples.ts";
import { useImport } from "../state/importing.ts";

/** Between them they reach the detectors of chats, agents and simulations. */
const FILES = ["chats.jsonl", "agent.jsonl.gz", "simulation.jsonl.gz"];

/** Stands where an import is likely to follow. Loading and compiling the detectors takes as long as a small import. */
export function WarmUp({ afterMs }: { afterMs: number }): null {
  const isImporting = useImport((state) => state.running !== null);
  useEffect(() => {
    if (isImporting) return;
    const files = () => Promise.all(FILES.map((name) => sampleFile(name)));
    // An import then starts its own workers.
    const timer = setTimeout(() => warmUp(files).catch(() => {}), afterMs);
    return () => clearTimeout(timer);
  }, [afterMs, isImporting]);
  return null;
}
