import { ArrowRight } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import type { Headline } from "../../stats/headlines/headline.ts";
import { PickLink } from "../charts/MarkLink.tsx";
import { Explained } from "../ui/Explained.tsx";
import { TopicIcon } from "./TopicIcon.tsx";

interface Props {
  headlines: Headline[];
  footnote: string | null;
  isStale?: boolean;
}

/** Findings in sentences. Those that only say that nothing was found share one line with the footnote. */
export function Headlines({ headlines, footnote, isStale }: Props): ReactNode {
  const nulls = headlines.filter(({ isNull }) => isNull);
  return (
    <>
      <ul className="headlines" aria-busy={isStale}>
        {headlines.map(
          (headline) =>
            !headline.isNull && (
              <li key={headline.claim}>
                <Finding {...headline} />
              </li>
            ),
        )}
      </ul>
      {(nulls.length > 0 || footnote) && (
        <p className="not-found muted">
          {nulls.map(({ claim, detail }) => (
            <span key={claim} title={detail}>
              {claim}{" "}
            </span>
          ))}
          {footnote}
        </p>
      )}
    </>
  );
}

function Finding({ topic, claim, detail, pick, parts }: Headline): ReactNode {
  const linked = parts?.map(({ text, pick }, at) => (
    <Fragment key={text}>
      <PickLink pick={pick}>{text}</PickLink>
      {at < parts.length - 1 ? ", " : "."}
    </Fragment>
  ));
  const said = (
    <>
      <TopicIcon topic={topic} />
      <span>
        <strong>{linked ?? claim}</strong>{" "}
        <span className="muted">
          <Explained>{detail}</Explained>
        </span>
      </span>
    </>
  );
  if (parts) return <div>{said}</div>;
  return (
    <PickLink pick={pick}>
      {said}
      <ArrowRight size={15} className="muted" />
    </PickLink>
  );
}
