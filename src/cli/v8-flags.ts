import { setFlagsFromString } from "node:v8";

/** Fits the engine to a command that runs a lot of code for a short time. */
export function tuneEngine(): void {
  setFlagsFromString("--heap-growing-percent=150");
  // Node 20 has no middle tier of compiler, and otherwise spends longer optimising the rules than running them.
  if (process.versions.v8.startsWith("11.")) {
    setFlagsFromString("--interrupt-budget=400000");
    setFlagsFromString("--max-inlined-bytecode-size-cumulative=200");
  }
}

/** Collects garbage sooner, which costs time, for an input whose digests will themselves fill much of the heap. */
export function saveMemory(): void {
  setFlagsFromString("--heap-growing-percent=50");
}
