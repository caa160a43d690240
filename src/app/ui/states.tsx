import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { describeFailure } from "../state/notices.ts";

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <p className="empty-title">{title}</p>
      {children}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <div className="empty loading" aria-busy="true">
      Loading…
    </div>
  );
}

export function Failed({ error }: { error: unknown }): ReactNode {
  return (
    <div role="alert">
      <Empty title="This could not be shown">
        <p>{describeFailure(error)}</p>
      </Empty>
    </div>
  );
}

export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children(data: Data): ReactNode;
}): ReactNode {
  if (query.error) return <Failed error={query.error} />;
  return query.data === undefined ? <Loading /> : children(query.data);
}

export function SyntheticBadge(): ReactNode {
  return (
    <span className="badge synthetic" title="Scripted or invented, and no record of a real model">
      Synthetic
    </span>
  );
}
