import { type ReactNode, useEffect, useRef, useState } from "react";

/** Of a folded call. */
const USUAL_HEIGHT = 48;

interface Props {
  /** How many messages it shows. */
  size: number;
  /** It holds what the reader asked to see. */
  isAsked: boolean;
  children: ReactNode;
}

/** A part of a very long turn. Away from the screen it is an empty box of the height that it had. */
export function Stretch({ size, isAsked, children }: Props): ReactNode {
  const root = useRef<HTMLDivElement>(null);
  const [seen, setSeen] = useState({ isNear: false, height: USUAL_HEIGHT * size });
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => {
        const last = entries.at(-1);
        if (last) setSeen({ isNear: last.isIntersecting, height: last.boundingClientRect.height });
      },
      { root: root.current?.closest(".transcript"), rootMargin: "100% 0px" },
    );
    if (root.current) observer.observe(root.current);
    return () => observer.disconnect();
  }, []);
  const isDrawn = seen.isNear || isAsked;
  return (
    <div ref={root} className="stretch" style={isDrawn ? undefined : { height: seen.height }}>
      {isDrawn && children}
    </div>
  );
}
