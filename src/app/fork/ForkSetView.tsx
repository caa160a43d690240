import { Check, CircleSlash, X } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { MISSING, shownValue } from "../../query/fields.ts";
import type { Estimate } from "../../stats/intervals.ts";
import { type Branch, FORK_TASK, type ForkSet } from "../../stats/remedies/forks.ts";
import { count, counted, interval, percent, points } from "../../stats/wording.ts";
import { scoreText } from "../../views/Score.tsx";
import { useView } from "../state/view.ts";
import { SyntheticBadge } from "../ui/states.tsx";

function gapText(gap: Estimate): string {
  const lead = `One message against turn by turn: ${points(gap.value)} points`;
  if (gap.low === null || gap.high === null) return `${lead}, on this conversation.`;
  const isClear = gap.low > 0 || gap.high < 0;
  return `${lead} (${interval(gap, points)}), ${isClear ? "on this conversation" : "which these runs cannot tell from zero"}.`;
}

function accuracyText({ accuracy, scored }: Branch): string {
  if (!accuracy) return "Unscored";
  return `${percent(accuracy.value)} of ${count(scored)}${accuracy.low === null ? "" : ` (${interval(accuracy)})`}`;
}

export function ForkSetView({ set }: { set: ForkSet }): ReactNode {
  const { href } = useView();
  const { model, from, to, scorer, branches, gap } = set;
  const isScored = branches.some(({ scored }) => scored > 0);
  const filter = { task: [FORK_TASK], taskId: [set.taskId ?? MISSING] };
  return (
    <div className="fork-set">
      <p className="row wrapping">
        <strong>{shownValue(model)}</strong>
        {set.synthetic && <SyntheticBadge />}
        <span className="muted">
          {from === to ? `turn ${to}` : `turns ${from} to ${to}`}
          {isScored && `, scored by ${scorer}`}
        </span>
        {gap && <span>{gapText(gap)}</span>}
        <Link to={href(isScored ? "/accuracy" : "/overview", { filter, pick: {}, options: { q: null } })}>
          Show in the charts
        </Link>
      </p>
      <table>
        <tbody>
          {branches.map((branch) => (
            <tr key={branch.condition}>
              <th scope="row">{branch.condition}</th>
              <td>{accuracyText(branch)}</td>
              <td className="muted">
                {branch.tokens !== null && `${counted(Math.round(branch.tokens), "token")} each`}
              </td>
              <td>
                <Runs branch={branch} from={from} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Runs({ branch, from }: { branch: Branch; from: number }): ReactNode {
  const { option, update } = useView();
  const turn = String(branch.family === "concat" ? 1 : from);
  return (
    <span className="fork-runs">
      {branch.runs.map(({ ref, score, stopped }, at) => {
        const name = `${branch.condition}, run ${at + 1}: ${stopped ? "Stopped" : scoreText(score)}`;
        const isShown = option("beside") === ref;
        return (
          <button
            key={ref}
            type="button"
            className={`score ${score === 1 ? "passed" : score === 0 ? "failed" : ""}`}
            aria-label={name}
            aria-pressed={isShown}
            title={`${name}. Show it beside the original.`}
            onClick={() => update({ options: isShown ? { beside: null } : { beside: ref, turn, tab: null } })}
          >
            {score === 1 && <Check size={12} />}
            {score === 0 && <X size={12} />}
            {stopped && <CircleSlash size={12} />}
            {at + 1}
          </button>
        );
      })}
      {branch.stops.map(({ cause, forks }) => (
        <span key={cause} className="muted">
          {count(forks)} stopped: {cause}.
        </span>
      ))}
    </span>
  );
}
