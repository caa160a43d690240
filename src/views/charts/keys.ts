import { least } from "d3-array";
import type { KeyboardEvent } from "react";

const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A step aside costs this many steps ahead, so that the focus keeps to its row or column. */
const ASIDE = 20;

function centre(mark: Element): [number, number] {
  const { x, y, width, height } = mark.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

function nearest(marks: SVGElement[], from: Element, [right, down]: [number, number]): SVGElement | undefined {
  const [fromX, fromY] = centre(from);
  const steps = marks.map((mark) => {
    const [x, y] = centre(mark);
    const [dx, dy] = [x - fromX, y - fromY];
    return { mark, ahead: dx * right + dy * down, aside: Math.abs(dx * down + dy * right) };
  });
  return least(
    steps.filter(({ ahead }) => ahead > 2),
    ({ ahead, aside }) => ahead + ASIDE * aside,
  )?.mark;
}

/** Makes a drawing one stop for Tab, within which the arrow keys move between its marks. */
export function moveAmongMarks(event: KeyboardEvent<SVGElement>): void {
  const marks = [...event.currentTarget.querySelectorAll<SVGElement>("a.mark")];
  const direction = DIRECTIONS[event.key];
  // The browser then steps on from the drawing's end.
  if (event.key === "Tab") marks.at(event.shiftKey ? 0 : -1)?.focus({ preventScroll: true });
  if (!direction || event.altKey || event.metaKey) return;
  event.preventDefault();
  event.stopPropagation();
  nearest(marks, event.target as Element, direction)?.focus();
}
