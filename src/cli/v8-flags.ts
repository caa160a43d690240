import { setFlagsFromString } from "node:v8";

/** Fits the engine to a command that runs a lot of code for a short time. */
export function tuneEngine(): void {
  allowGarbage("some");
  // Node 20 has no middle tier of compiler, and otherwise spends longer optimising the rules than running them.
  if (process.versions.v8.startsWith("11.")) {
    setFlagsFromString("--interrupt-budget=400000");
    setFlagsFromString("--max-inlined-bytecode-size-cumulative=200");
  }
}

/** In percent of what is live. */
const GARBAGE = { much: 150, some: 50, little: 10 };

/**
 * By default V8 lets garbage grow to several times what is live before it collects. Much is allowed only while little
 * is live, when collecting early would cost much time and save little memory.
 */
export function allowGarbage(amount: keyof typeof GARBAGE): void {
  setFlagsFromString(`--heap-growing-percent=${GARBAGE[amount]}`);
}
