import { lazy, type ReactNode, Suspense } from "react";
import type { Opened } from "../../store/workspace.ts";
import { useCurrentTurn } from "../replay/current-turn.ts";
import { useView } from "../state/view.ts";
import { useCommands } from "../ui/keys.ts";
import { Loading } from "../ui/states.tsx";
import type { PortraitProps } from "./PortraitPanel.tsx";
import { usePortraitPanel } from "./planning.ts";

const PlanView = lazy(async () => ({ default: (await import("./PlanView.tsx")).PlanView }));
const PortraitPanel = lazy(async () => ({ default: (await import("./PortraitPanel.tsx")).PortraitPanel }));

export function PlanTab({ opened }: { opened: Opened }): ReactNode {
  return (
    <Suspense fallback={<Loading />}>
      <PlanView opened={opened} />
    </Suspense>
  );
}

export function PortraitSide(props: PortraitProps): ReactNode {
  const { open } = usePortraitPanel();
  const { update } = useView();
  const toggle = (): void => void usePortraitPanel.setState({ open: !open });
  const plan = (): void => update({ options: { tab: "plan", turn: String(useCurrentTurn.getState().turn) } });
  useCommands([
    { label: "Show or hide the user's portrait", key: "w", run: toggle },
    { label: "Plan from here", run: plan },
  ]);
  return <Suspense>{open && <PortraitPanel key={props.opened.row.key} {...props} />}</Suspense>;
}
