import { wrapped } from "../../views/charts/Drawing.tsx";

const SVG = "http://www.w3.org/2000/svg";
const PAINT = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "opacity",
  "font-size",
  "font-weight",
  "text-anchor",
  "dominant-baseline",
];
const MARGIN = 16;
const LINE = 20;
const PNG_SCALE = 2;

function element(name: string, attributes: Record<string, string | number>, text?: string): SVGElement {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  if (text) made.textContent = text;
  return made;
}

/** A copy that needs neither the page's styles nor its links. */
function standalone(drawing: SVGSVGElement): Element {
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const originals = drawing.querySelectorAll("*");
  copy.removeAttribute("style");
  copy.querySelectorAll("*").forEach((part, at) => {
    const style = getComputedStyle(originals[at] ?? part);
    for (const attribute of ["style", "class", "href"]) part.removeAttribute(attribute);
    for (const name of PAINT) part.setAttribute(name, style.getPropertyValue(name));
  });
  return copy;
}

/** The chart inside `body` as it looks now, under a title, and over its legend and what the card says of it. */
export async function pictureOf(body: HTMLElement, title: string, type: "svg" | "png"): Promise<Blob> {
  const drawing = body.querySelector<SVGSVGElement>("svg.drawing, .recharts-wrapper > svg");
  if (!drawing) throw new Error("There is no drawing to export.");
  const { color, backgroundColor } = getComputedStyle(body.closest(".card") ?? body);
  const keys = [...body.querySelectorAll(".legend > :not([aria-pressed=false])")];
  const box = drawing.getBoundingClientRect();
  const top = MARGIN + 1.5 * LINE;
  const width = Math.ceil(box.width + 2 * MARGIN);
  const prose = [...(body.parentElement?.querySelectorAll(".about, .caution") ?? [])];
  const notes = prose.flatMap(({ textContent }) => wrapped(textContent ?? "", box.width));
  const below = top + box.height + keys.length * LINE;
  const height = Math.ceil(below + (notes.length + 0.5) * LINE + MARGIN);
  const page = element("svg", {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": "Inter, system-ui, sans-serif",
    "font-size": 12,
    fill: color,
  });
  const placed = element("g", { transform: `translate(${MARGIN} ${top})` });
  placed.append(standalone(drawing));
  page.append(
    element("rect", { width, height, fill: backgroundColor }),
    element("text", { x: MARGIN, y: MARGIN + 12, "font-size": 15, "font-weight": 600 }, title),
    placed,
  );
  keys.forEach((key, at) => {
    const y = top + box.height + (at + 1) * LINE;
    const swatch = key.querySelector(".swatch");
    if (swatch && !swatch.matches(".outline"))
      page.append(
        element("rect", { x: MARGIN, y: y - 9, width: 10, height: 10, rx: 2, fill: getComputedStyle(swatch).color }),
      );
    page.append(element("text", { x: MARGIN + 16, y }, key.textContent ?? ""));
  });
  page.append(
    ...notes.map((note, at) => element("text", { x: MARGIN, y: below + (at + 1.5) * LINE, opacity: 0.7 }, note)),
  );
  const svg = new Blob([new XMLSerializer().serializeToString(page)], { type: "image/svg+xml" });
  return type === "svg" ? svg : rasterised(svg, width * PNG_SCALE, height * PNG_SCALE);
}

async function rasterised(svg: Blob, width: number, height: number): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
