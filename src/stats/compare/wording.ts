import { count, listed, percent, signed } from "../wording.ts";
import type { Pair, Share, Sides, SignalChange } from "./result.ts";
import { signalNamed, type Unit } from "./signals.ts";

const short = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });

export function amount(value: number | null, unit: Unit): string {
  if (value === null) return "–";
  if (unit === "share") return percent(value, value > 0 && value < 0.1 ? 1 : 0);
  const number = value >= 1000 ? count(value) : short.format(value);
  return unit === "dollars" ? `$${number}` : unit === "seconds" ? `${number} s` : number;
}

/** A difference with its sign. That of two shares is in percentage points. */
export function signedAmount(value: number, unit: Unit): string {
  return signed(value, (size) => (unit === "share" ? (size * 100).toFixed(1) : amount(size < 1e-9 ? 0 : size, unit)));
}

export function pValue(p: number | null): string {
  return p === null ? "–" : p < 0.001 ? "<0.001" : p.toFixed(p < 0.1 ? 3 : 2);
}

type Ends = Pick<SignalChange, "name" | "baseline" | "candidate">;

const precise = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 5 });

/** Two amounts that would be rounded to the same get more digits. */
export function ends({ name, baseline, candidate }: Ends): string {
  const { unit } = signalNamed(name);
  const isClose = amount(baseline, unit) === amount(candidate, unit);
  const [from, to] = [baseline, candidate].map((value) =>
    isClose && value !== null
      ? amount(value, unit).replace(/[\d.,]+/, precise.format(unit === "share" ? 100 * value : value))
      : amount(value, unit),
  );
  return from === to ? `at ${amount(baseline, unit)}` : `from ${from} to ${to}`;
}

/** "went from 60% to 55%", or "stayed at 60%". */
export function went(change: Ends): string {
  const span = ends(change);
  return `${span.startsWith("at") ? "stayed" : "went"} ${span}`;
}

/** "rose 2.1 times", "fell 57%" or "rose from 0 to 1.2". */
export function movement(signal: SignalChange): string {
  const { name, direction, ratio, difference } = signal;
  const { unit } = signalNamed(name);
  const meanAgrees = Math.sign(difference?.value ?? 0) === (direction === "rose" ? 1 : -1);
  if (!meanAgrees) return `mostly ${direction}, though the mean ${went(signal)}`;
  if (unit === "share" || !ratio || ratio.value === 0 || ratio.value >= 10) return `${direction} ${ends(signal)}`;
  return ratio.value >= 2
    ? `rose ${ratio.value.toFixed(1)} times`
    : `${direction} ${percent(Math.abs(ratio.value - 1))}`;
}

export function pairName({ task, taskId, conditions: [condition] }: Pair): string {
  return [task, taskId, condition && `(${condition})`].filter(Boolean).join(" ");
}

const MOST_NAMED = 3;

/** "a (60%) and b (40%)", or just "a". */
export function namesOn(shares: Share[], side: keyof Sides<unknown>): string {
  const present = shares.filter((share) => share[side] > 0).sort((a, b) => b[side] - a[side]);
  const names = present.map((share) => (present.length > 1 ? `${share.name} (${percent(share[side])})` : share.name));
  const rest = names.length - MOST_NAMED;
  return listed([...names.slice(0, MOST_NAMED), ...(rest > 0 ? [`${count(rest)} more`] : [])]);
}
