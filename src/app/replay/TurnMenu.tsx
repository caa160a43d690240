import { Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useForking } from "../fork/forking.ts";
import { usePortraitPanel } from "../plan/planning.ts";
import { replayPath, useView } from "../state/view.ts";
import { Popover } from "../ui/Popover.tsx";

interface Props {
  /** The conversation's key. */
  owner: string;
  /** A last message that nothing answers has none. */
  turn: number | undefined;
}

export function TurnMenu(props: Props): ReactNode {
  return (
    <Popover title="More on this turn" label={<Ellipsis size={16} />} alignRight>
      <Items {...props} />
    </Popover>
  );
}

function Items({ owner, turn }: Props): ReactNode {
  const { href } = useView();
  const isForking = useForking(({ run }) => run !== null);
  const { open } = usePortraitPanel();
  return (
    <>
      {turn !== undefined && (
        <button
          type="button"
          className="menu-item"
          disabled={isForking}
          onClick={() => useForking.setState({ asked: { key: owner, turn } })}
        >
          Fork… <span className="muted">Run the conversation again from this turn</span>
        </button>
      )}
      <Link
        className="menu-item"
        to={href(replayPath(owner), { options: { tab: "plan", turn: String(turn ?? "last"), beside: null } })}
      >
        Plan from here <span className="muted">Search for what the assistant should do</span>
      </Link>
      <button
        type="button"
        className="menu-item"
        aria-pressed={open}
        onClick={() => usePortraitPanel.setState({ open: !open })}
      >
        Portrait <span className="muted">{open ? "Hide" : "Show"} who the user seems to be (W)</span>
      </button>
    </>
  );
}
