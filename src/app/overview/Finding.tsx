import { ArrowRight } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import type { Headline } from "../../stats/headlines/headline.ts";
import { PickLink } from "../charts/MarkLink.tsx";
import { Explained } from "../ui/Explained.tsx";
import { TopicIcon } from "./TopicIcon.tsx";

export function Finding({ topic, claim, detail, pick, parts }: Headline): ReactNode {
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
