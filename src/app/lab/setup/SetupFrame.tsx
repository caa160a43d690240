import type { FormEvent, ReactNode } from "react";
import { Command } from "./Command.tsx";
import type { FrameProps } from "./Summary.tsx";
import { Summary } from "./Summary.tsx";
import { useStart } from "./useStart.ts";

/** An experiment's own choices, beside its estimate, its Start button and its command. */
export function SetupFrame({ children, ...frame }: FrameProps & { children: ReactNode }): ReactNode {
  const { plan } = frame;
  const { starting, start } = useStart();
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    start(plan);
  };
  return (
    <form className="lab-form lab-columns" onSubmit={submit}>
      <div>{children}</div>
      <div className="aside">
        <Summary {...frame} starting={starting} />
        {typeof plan !== "string" && <Command {...plan} />}
      </div>
    </form>
  );
}
