import type { ReactNode } from "react";
import { kindNamed } from "../../analysis/kinds/registry.ts";
import type { DetectorScore } from "../../stats/agreement.ts";
import { ENOUGH_RULED, WANTED_PRECISION } from "../../stats/calibration.ts";
import { count, counted, interval, percent } from "../../stats/wording.ts";
import { KindName } from "../../views/kinds.tsx";
import { change, useCatalogue } from "../state/queries.ts";
import { Folded } from "../ui/Folded.tsx";

/** Each kind's rate as the rulings correct it, and the threshold that they suggest. */
export function Learned({ detectors }: { detectors: DetectorScore[] }): ReactNode {
  const inUse = useCatalogue().data?.thresholds.kindConfidence ?? {};
  const save = (kind: string, value?: number): Promise<void> => {
    const { [kind]: _, ...others } = inUse;
    const kindConfidence = value === undefined ? others : { ...others, [kind]: value };
    return change((workspace) => workspace.save({ thresholds: { kindConfidence } }));
  };
  const kinds = new Set([
    ...detectors.flatMap(({ kind, calibration }) => (calibration ? kind : [])),
    ...Object.keys(inUse),
  ]);
  if (kinds.size === 0)
    return (
      <Folded title="What the rulings show" lack={`This needs rulings on one kind in ${ENOUGH_RULED} conversations`}>
        <p>It then shows that kind's rate corrected for this data, and the threshold that fits.</p>
      </Folded>
    );
  return (
    <section className="card" aria-label="What the rulings show">
      <h2>What the rulings show</h2>
      <p className="muted about">
        A corrected rate takes the findings that were ruled on to be typical, as they are in the mixed queue, and leaves
        out what nobody found. A threshold does a little worse on new findings than on those that chose it.
      </p>
      {[...kinds].map((kind) => {
        const {
          precision,
          calibration,
          confirmed = 0,
          rejected = 0,
        } = detectors.find((one) => one.kind === kind) ?? {};
        const [offer, own] = [calibration?.threshold, inUse[kind]];
        const title = kindNamed(kind).title.toLowerCase();
        return (
          <div key={kind} className="learned">
            <KindName kind={kind} />
            <div>
              {calibration && precision && (
                <p>
                  <strong>
                    About {percent(calibration.corrected.value)} of conversations ({interval(calibration.corrected)}),
                    where the detector says {percent(calibration.detected)}.
                  </strong>{" "}
                  {count(confirmed)} of {counted(confirmed + rejected, "finding")} were right:{" "}
                  {percent(precision.value)} ({interval(precision)}).
                </p>
              )}
              <p className="muted">
                {own !== undefined && `Findings below a confidence of ${own} are left out. `}
                {offer
                  ? `From a confidence of ${offer.value}, ${count(offer.right)} of ${count(offer.kept)} were right. It leaves out ${offer.lost === 0 ? "none" : count(offer.lost)} of the confirmed ones.`
                  : calibration &&
                    (precision?.value ?? 1) < WANTED_PRECISION &&
                    `No threshold makes ${percent(WANTED_PRECISION)} of them right.`}
              </p>
            </div>
            <div className="row">
              {offer && offer.value !== own && (
                <button
                  type="button"
                  className="button"
                  aria-label={`Use ${offer.value} for ${title}`}
                  onClick={() => save(kind, offer.value)}
                >
                  Use {offer.value}
                </button>
              )}
              {own !== undefined && (
                <button
                  type="button"
                  className="button"
                  aria-label={`Remove the threshold of ${title}`}
                  onClick={() => save(kind)}
                >
                  Remove the threshold
                </button>
              )}
            </div>
          </div>
        );
      })}
    </section>
  );
}
