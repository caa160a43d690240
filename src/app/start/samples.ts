import type { ImportFile } from "../../store/model.ts";
import { runPath } from "../lab/runs/state.ts";
import { type ImportOrder, startImport } from "../state/importing.ts";

interface Sample {
  /** Of its dataset. */
  name: string;
  /** Who wrote it, where that was not the model that it is about. */
  madeBy?: "Scripted" | "Model-written";
  description: string;
  button: string;
  files: string[];
  destination?: ImportOrder["destination"];
}

export const REAL_RUN: Sample = {
  name: "SmolLM2-360M-Instruct",
  description: "A small real model does simple sums, given at once or a fact at a time, and with two remedies.",
  button: "Open the real run",
  files: ["SmolLM2-360M-Instruct.jsonl.gz"],
  destination: runPath,
};

export const SAMPLES: Sample[] = [
  REAL_RUN,
  {
    name: "Support agent",
    madeBy: "Scripted",
    description: "An agent handles refunds and subscriptions while its API misbehaves. See why its runs fail.",
    button: "Open the agent runs",
    files: ["agent.jsonl.gz"],
  },
  {
    name: "Everyday chats",
    madeBy: "Model-written",
    description: "Invented chats about recipes, code, orders and trips, with no scores. See which went wrong.",
    button: "Open the chats",
    files: ["chats.jsonl"],
  },
  {
    name: "Simulation",
    madeBy: "Scripted",
    description: "Three assistants work on math, code, SQL and bookings. It is large enough to fill every chart.",
    button: "Open the simulation",
    files: ["simulation.jsonl.gz", "simulation-instructions.json"],
  },
];

export async function sampleFile(name: string, signal?: AbortSignal): Promise<ImportFile> {
  const response = await fetch(`sample/${name}`, { signal }).catch(() => null);
  if (!response?.ok) throw new Error("The sample could not be loaded. It needs a connection to this site.");
  return { name, blob: await response.blob() };
}

export function openSample({ name, files, destination }: Sample): Promise<void> {
  return startImport({
    name,
    destination,
    files: (signal) => Promise.all(files.map((file) => sampleFile(file, signal))),
  });
}
