import { once } from "node:events";
import { fstatSync, writeFileSync } from "node:fs";
import { printable, withEscapes } from "../share/printable.ts";
import { onDisk } from "./output.ts";

export { printable };

export function warn(message: string): void {
  process.stderr.write(`turnscope: ${printable(message)}\n`);
}

const MOST_REMEMBERED = 1000;
const said = new Set<string>();

/** For a command that runs on, and meets the same fault again and again. */
export function warnOnce(message: string): void {
  if (said.size >= MOST_REMEMBERED || said.has(message)) return;
  said.add(message);
  warn(message);
}

/** Several lines for standard error. */
export function printAside(lines: string): void {
  process.stderr.write(`${withEscapes(lines.trimEnd())}\n`);
}

export function print(lines: string): Promise<void> {
  return printDocument(withEscapes(lines));
}

/** Prints HTML and the like, whose escapes would be visible, so it escapes only for a terminal. It waits for a slow reader, so that output never piles up in memory. */
export async function printDocument(text: string): Promise<void> {
  const { stdout } = process;
  const whole = `${stdout.isTTY ? withEscapes(text) : text}\n`;
  // Node's stream for a file does not notice a partial write.
  if (fstatSync(1).isFile()) onDisk("the output could not be written", () => writeFileSync(1, whole));
  else if (!stdout.write(whole)) await once(stdout, "drain");
}

/** Lays out rows in columns. The first `textColumns` are aligned left, and the figures after them right. */
export function table(header: string[], body: string[][], textColumns: number): string {
  const rows = [header, ...body].map((row) => row.map(printable));
  const widths = header.map((_, at) => rows.reduce((width, row) => Math.max(width, row[at]?.length ?? 0), 0));
  const pad = (cell: string, at: number): string =>
    at < textColumns ? cell.padEnd(widths[at] ?? 0) : cell.padStart(widths[at] ?? 0);
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
