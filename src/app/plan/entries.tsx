import type { PortraitProps } from "./PortraitPanel.tsx";
import "./entries.css";
import { Route, UserRound } from "lucide-react";
import { lazy, type ReactNode, Suspense, use } from "react";
import { Link } from "react-router";
import type { Opened } from "../../store/workspace.ts";
import { ReadingContext } from "../../views/transcript/reading.ts";
import { useCurrentTurn } from "../replay/current-turn.ts";
import { replayPath, useView } from "../state/view.ts";
import { useCommands } from "../ui/keys.ts";
import { Loading } from "../ui/states.tsx";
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

/** On a turn, or with no number on a last message that nothing answers. */
export function PlanLink({ turn }: { turn: number | undefined }): ReactNode {
  const key = use(ReadingContext).editable;
  const { href } = useView();
  if (key === null) return null;
  return (
    <Link
      className="link row plan-link"
      title="Search for what the assistant should do in this turn"
      to={href(replayPath(key), { options: { tab: "plan", turn: String(turn ?? "last"), beside: null } })}
    >
      <Route size={13} /> Plan from here
    </Link>
  );
}

export function PortraitToggle(): ReactNode {
  const { open } = usePortraitPanel();
  const { update } = useView();
  const toggle = (): void => void usePortraitPanel.setState({ open: !open });
  const plan = (): void => update({ options: { tab: "plan", turn: String(useCurrentTurn.getState().turn) } });
  useCommands([
    { label: "Show or hide the user's portrait", key: "w", run: toggle },
    { label: "Plan from here", run: plan },
  ]);
  return (
    <button
      type="button"
      className="button portrait-toggle"
      aria-label="Portrait"
      aria-pressed={open}
      title="Who the user seems to be (W)"
      onClick={toggle}
    >
      <UserRound size={14} /> <span>Portrait</span>
    </button>
  );
}

export function PortraitSide(props: PortraitProps): ReactNode {
  const { open } = usePortraitPanel();
  return <Suspense>{open && <PortraitPanel key={props.opened.row.key} {...props} />}</Suspense>;
}
