import { groups, sort } from "d3-array";
import { Activity, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import type { Filter } from "../../../query/filter.ts";
import { printQuery } from "../../../query/grammar/print.ts";
import type { Alias, ModelAlert, Timeline } from "../../../stats/compare/result.ts";
import { signalNamed } from "../../../stats/compare/signals.ts";
import { amount, pValue } from "../../../stats/compare/wording.ts";
import { count, counted } from "../../../stats/wording.ts";
import { during } from "../../../store/compare/cohort.ts";
import { PickLink } from "../../charts/MarkLink.tsx";
import { replayPath, useView } from "../../state/view.ts";
import { toCohorts } from "../address.ts";
import { havingSignal } from "../selection.ts";
import { moment } from "./moment.ts";

const FIRST_ALERTS = 5;

interface Cut {
  at: number;
  /** Every such moment, in order. The stretches on either side end at the nearest. */
  among: number[];
  only?: Filter;
}

function stretchesOf({ at, among, only }: Cut): [before: Filter, after: Filter] {
  const [from, to] = [among.findLast((time) => time < at), among.find((time) => time > at)];
  return [
    { ...only, ...during({ from, to: at }) },
    { ...only, ...during({ from: at, to }) },
  ];
}

function BeforeAndAfter(cut: Cut): ReactNode {
  const { href } = useView();
  const [baseline, candidate] = stretchesOf(cut).map((filter) => printQuery({ filter, phrases: [] }, []));
  return (
    <Link className="button" to={href("/compare", toCohorts({ baseline, candidate }))}>
      Compare before and after<span className="visually-hidden"> {moment(cut.at)}</span>
    </Link>
  );
}

function Alert({ alert, alerts }: { alert: ModelAlert; alerts: ModelAlert[] }): ReactNode {
  const { href } = useView();
  const { at, kind, requested, sentence, ref } = alert;
  const among = alerts.filter((one) => one.kind === kind && one.requested === requested).map((one) => one.at);
  return (
    <li className="model-alert">
      <TriangleAlert size={15} />
      <time>{moment(at)}</time>
      <p>
        {sentence} <Link to={href(replayPath(ref), { pick: {} })}>Open the first conversation</Link>
      </p>
      <BeforeAndAfter at={at} among={among} only={{ requestedModel: [requested] }} />
    </li>
  );
}

export function Events({ timeline: { alerts, series } }: { timeline: Timeline }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const changes = series.flatMap(({ name, changes }) =>
    changes.map((change) => ({ ...change, name, among: changes.map(({ at }) => at) })),
  );
  const moments = sort(
    groups(changes, ({ at }) => at),
    ([at]) => at,
  );
  return (
    <section className="card" aria-label="What changed, and when">
      <h2>What changed, and when</h2>
      <p className="muted about">
        {moments.length === 0 && "No signal was found to move to a new level. "}
        {alerts.length === 0 && "No change of the answering model or its fingerprint is recorded."}
        {alerts.some(({ kind }) => kind === "fingerprint") &&
          "A fingerprint is the provider's name for the build that served a request."}
      </p>
      <ul className="events">
        {(showsAll ? alerts : alerts.slice(-FIRST_ALERTS)).map((alert) => (
          <Alert key={alert.ref + alert.sentence} alert={alert} alerts={alerts} />
        ))}
        {moments.map(([at, own]) => (
          <li key={at}>
            <Activity size={15} />
            <time>{moment(at)}</time>
            <p>
              {own.map(({ name, before, after, among, p }) => {
                const { label, unit } = signalNamed(name);
                const [earlier, later] = stretchesOf({ at, among, only: havingSignal(name) ?? {} });
                return (
                  <span key={name}>
                    {label} went from <PickLink pick={earlier}>{amount(before, unit)}</PickLink> to{" "}
                    <PickLink pick={later}>{amount(after, unit)}</PickLink> (p {pValue(p)}).{" "}
                  </span>
                );
              })}
            </p>
            <BeforeAndAfter at={at} among={own[0]?.among ?? []} />
          </li>
        ))}
      </ul>
      {!showsAll && alerts.length > FIRST_ALERTS && (
        <button type="button" className="link" onClick={() => setShowsAll(true)}>
          Show all {count(alerts.length)} alerts
        </button>
      )}
    </section>
  );
}

export function Aliases({ aliases }: { aliases: Alias[] }): ReactNode {
  return (
    <section className="card" aria-label="Model names that are not pinned">
      <h2>Model names that are not pinned</h2>
      <p className="muted about">A provider can put another model behind such a name, with no change in your code.</p>
      {aliases.map(({ requested, sentence, conversations }) => (
        <p key={requested}>
          {sentence}{" "}
          <PickLink pick={{ requestedModel: [requested] }}>{counted(conversations, "conversation")}</PickLink>
        </p>
      ))}
    </section>
  );
}
