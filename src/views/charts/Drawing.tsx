import { max } from "d3-array";
import { type ReactNode, use, useLayoutEffect, useRef, useState } from "react";
import { InFile } from "../in-file.ts";
import { moveAmongMarks } from "./keys.ts";

interface Props {
  label: string;
  height: number;
  /** Below this it scrolls sideways. */
  minWidth: number;
  /** Its height at `PHONE_WIDTH`, where it has a layout for that. */
  phoneHeight?: number;
  children(width: number): ReactNode;
}

export const PHONE_WIDTH = 320;
const PAGE_WIDTH = 920;
/** In less room than this, a wide layout would show its labels and little else. */
const NARROW = 560;

/** An SVG as wide as its card. A file cannot measure that, so it holds a wide and a narrow one, and its style picks. */
export function Drawing({ label, height, minWidth, phoneHeight, children }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(0);
  const inFile = use(InFile);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setRoom(Math.floor(entry?.contentRect.width ?? 0)));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  const svg = (look: string, width: number, height: number): ReactNode => (
    // biome-ignore lint/a11y/useSemanticElements: an SVG of links has no HTML equivalent
    <svg
      className={look}
      role="group"
      aria-label={label}
      {...{ width, height }}
      viewBox={`0 0 ${width} ${height}`}
      onKeyDown={moveAmongMarks}
    >
      {(inFile || room > 0) && children(width)}
    </svg>
  );
  return (
    <div ref={frame} className="drawing-frame" tabIndex={inFile ? 0 : undefined}>
      {phoneHeight && room > 0 && room < NARROW
        ? svg("drawing", PHONE_WIDTH, phoneHeight)
        : svg("drawing", Math.max(inFile ? PAGE_WIDTH : room, minWidth), height)}
      {inFile && svg("drawing narrow", phoneHeight ? PHONE_WIDTH : minWidth, phoneHeight ?? height)}
    </div>
  );
}

const CHARACTER_WIDTH = 6.6;

export function labelWidth(labels: string[], most = Number.POSITIVE_INFINITY): number {
  return Math.min(most, Math.ceil((max(labels, ({ length }) => length) ?? 0) * CHARACTER_WIDTH) + 16);
}

/** A long label loses its middle, since names tend to differ at their ends. */
export function shortened(text: string, width: number): string {
  const room = Math.floor(width / CHARACTER_WIDTH);
  const half = Math.floor((room - 1) / 2);
  return text.length > room ? `${text.slice(0, half)}…${text.slice(-half)}` : text;
}

/** SVG text does not wrap, so it is cut into lines. */
export function wrapped(text: string, width: number): string[] {
  return text.match(new RegExp(`\\S.{0,${Math.floor(width / CHARACTER_WIDTH)}}(?=\\s|$)`, "g")) ?? [];
}

/** What a row or a column stands for. */
export interface Heading {
  name: string;
  /** 15 pixels square. */
  icon?: ReactNode;
}

/** A heading within `width`, centred on `y`. It starts with its icon, and with none stands against its row's marks. */
export function Label({ name, icon, width, y }: Heading & { width: number; y: number }): ReactNode {
  if (!icon)
    return (
      <text className="label middle" x={width - 8} y={y} textAnchor="end">
        {shortened(name, width - 12)}
      </text>
    );
  return (
    <g transform={`translate(0 ${y - 7.5})`}>
      {icon}
      <text className="label strong middle" x={22} y={7.5}>
        {shortened(name, width - 24)}
      </text>
    </g>
  );
}
