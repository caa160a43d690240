import type { Fields } from "../../fields.ts";
import { fieldsOf, labelOf } from "../../fields.ts";
import type { Piece, Report } from "../../format.ts";
import { REVERTED } from "./lines.ts";

export interface Rollout {
  header: Fields;
  pieces: Piece[];
}

/**
 * A thread that was reverted or forked goes on in a new file, which names the file and the line that it starts from.
 * Each rollout gets those earlier lines. A reverted one also takes the place of its base, whose later lines are a branch.
 */
export function withBases(rollouts: Rollout[], report: Report): Rollout[] {
  const byName = new Map(rollouts.map((rollout) => [nameOf(rollout), rollout]));
  const wholes = new Map<Rollout, Piece[]>();
  const replaced = new Set<Rollout>();
  const wholeOf = (rollout: Rollout): Piece[] => {
    const { thread_id, end_ordinal_exclusive: end } = fieldsOf(rollout.header.history_base);
    const [first, ...own] = rollout.pieces;
    if (wholes.has(rollout) || !thread_id || !first) return wholes.get(rollout) ?? rollout.pieces;
    wholes.set(rollout, rollout.pieces);
    const base = byName.get(labelOf(thread_id));
    if (!base || base === rollout) {
      report(
        "warning",
        first,
        `it goes on from the rollout ${thread_id}, which is not here, so its opening is missing`,
      );
      return rollout.pieces;
    }
    const earlier = wholeOf(base).slice(1);
    const cut = earlier.findIndex(
      ({ value }, at) => Number(value.ordinal ?? (value.type === REVERTED ? 0 : at + 1)) >= Number(end),
    );
    const later = cut < 0 ? [] : earlier.splice(cut);
    const isRevert = base.header.id === rollout.header.id;
    if (isRevert) replaced.add(base);
    const value = { type: REVERTED, payload: { lines: later.map((piece) => piece.value) } };
    const whole = [first, ...earlier, ...(isRevert && later[0] ? [{ ...later[0], value }] : []), ...own];
    wholes.set(rollout, whole);
    return whole;
  };
  const all = rollouts.map((rollout) => ({ rollout, pieces: wholeOf(rollout) }));
  return all.flatMap(({ rollout, pieces }) => (replaced.has(rollout) ? [] : { ...rollout, pieces }));
}

/** A later file of a thread has an id of its own, which stands only at the end of its name. */
function nameOf({ header, pieces }: Rollout): string | null {
  return labelOf(
    /_([\da-f-]{36})\.jsonl/.exec(pieces[0]?.file ?? "")?.[1],
    header.history_base && header.id === fieldsOf(header.history_base).thread_id ? null : header.id,
  );
}
