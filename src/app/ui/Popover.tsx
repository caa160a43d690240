import { ChevronDown } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";

interface Props {
  label: ReactNode;
  /** For a label that is only an icon. */
  title?: string;
  /** Tells it from another with the same label, for those who cannot see where it stands. */
  name?: string;
  active?: boolean;
  alignRight?: boolean;
  children: ReactNode;
}

const MARGIN = 8;

/** A button with a panel under it, which closes on Escape, on a `menu-item`, or when the pointer or the focus goes elsewhere. */
export function Popover({ label, title, name = title, active, alignRight, children }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!open) return;
    const listening = new AbortController();
    const { signal } = listening;
    const closeOutside = ({ target }: Event): void => {
      if (target instanceof Node && !root.current?.contains(target)) setOpen(false);
    };
    const close = (): void => {
      setOpen(false);
      root.current?.querySelector("button")?.focus();
    };
    const closeOnEscape = (event: KeyboardEvent): void => {
      if (event.key !== "Escape") return;
      // The key would otherwise also leave the screen.
      event.stopPropagation();
      close();
    };
    const closeOnChoice = ({ target }: Event): void => {
      if (target instanceof Element && target.closest(".menu-item")) close();
    };
    // A panel that would run off the screen is moved back onto it.
    if (panel.current) {
      const { left, right } = panel.current.getBoundingClientRect();
      const shift = Math.max(MARGIN - left, Math.min(0, document.documentElement.clientWidth - MARGIN - right));
      panel.current.style.translate = `${shift}px`;
    }
    document.addEventListener("click", closeOnChoice, { signal });
    document.addEventListener("pointerdown", closeOutside, { signal });
    document.addEventListener("focusin", closeOutside, { signal });
    document.addEventListener("keydown", closeOnEscape, { signal });
    return () => listening.abort();
  }, [open]);
  return (
    <div className="popover" ref={root}>
      <button
        type="button"
        className={`button${title ? " icon quiet" : ""}${active ? " active" : ""}`}
        aria-expanded={open}
        aria-label={name}
        title={title}
        onClick={() => setOpen(!open)}
      >
        {title ? label : <span className="clip">{label}</span>}
        {!title && <ChevronDown size={14} />}
      </button>
      {open && (
        <div ref={panel} className={alignRight ? "popover-panel right" : "popover-panel"}>
          {children}
        </div>
      )}
    </div>
  );
}
