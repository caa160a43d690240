import { max, sum } from "d3-array";
import type { ComponentType, ReactNode } from "react";
import type { Filter } from "../../query/filter.ts";
import { type ChatFigures, rateOf } from "../../stats/chats/figures.ts";
import { UNSCORED, wentWrong } from "../../stats/chats/sentences.ts";
import { count, percent } from "../../stats/wording.ts";
import { KindName } from "../kinds.tsx";

interface Props {
  figures: ChatFigures;
  /** How many topics to list. */
  most?: number;
  /** Leads to the conversations behind a figure. */
  Link?: ComponentType<{ pick: Filter; children: ReactNode }>;
  /** Beside each title. */
  action?(title: string): ReactNode;
}

export function aboutTopics({ topics, conversations }: ChatFigures): string {
  const placed = sum(topics, (topic) => topic.conversations);
  return `What users asked for, grouped by the words of their first messages. ${count(placed)} of ${count(conversations)} chats are in one of these topics.`;
}

export function TopicTable({ figures: { topics }, most, Link = ({ children }) => children, action }: Props): ReactNode {
  const highest = Math.max(0.25, max(topics, ({ wrong }) => rateOf(wrong)) ?? 0);
  // A link carries no quotes.
  const quoted = topics.some(({ quotes }) => quotes.length > 0) ? ["In the users' words"] : [];
  return (
    <table className="topics">
      <thead>
        <tr>
          {["Topic", "Chats", "Went wrong", "Most often", ...quoted].map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {topics.slice(0, most).map(({ title, conversations, wrong, worse, kind, quotes }, at) => (
          <tr key={at}>
            <th scope="row">
              <span className="topic-title">
                <Link pick={{ ...UNSCORED, topic: [title] }}>{title}</Link> {action?.(title)}
              </span>
            </th>
            <td>{count(conversations)}</td>
            <td>
              <span className={worse ? "topic-share worse" : "topic-share"}>
                <span style={{ width: percent((rateOf(wrong) ?? 0) / highest, 1).replace("–", "0") }} />
              </span>
              {wrong[0] > 0 ? (
                <Link pick={{ ...wentWrong(), topic: [title] }}>{percent(rateOf(wrong))}</Link>
              ) : (
                percent(rateOf(wrong))
              )}{" "}
              <small>{wrong[1] > 0 ? `(${count(wrong[0])} of ${count(wrong[1])})` : "not checked"}</small>
              {worse && <strong> clearly worse</strong>}
            </td>
            <td>{kind && <KindName kind={kind} />}</td>
            {quoted.length > 0 && (
              <td className="muted">
                {quotes.map((quote) => (
                  <q key={quote} dir="auto">
                    {quote}
                  </q>
                ))}
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
