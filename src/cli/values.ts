import { InvalidArgumentError } from "commander";
import type { Prices } from "../lab/judge/wording.ts";
import { compile } from "../share/secrets.ts";

/** Parses an option that is a number within limits. */
export function number({
  min,
  max = Infinity,
  whole = false,
}: {
  min: number;
  max?: number;
  whole?: boolean;
}): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    const isOfKind = whole ? Number.isSafeInteger(value) : Number.isFinite(value);
    if (isOfKind && value >= min && value <= max) return value;
    throw new InvalidArgumentError(
      `Give a ${whole ? "whole " : ""}number from ${min}${max < Infinity ? ` to ${max}` : " up"}.`,
    );
  };
}

/** Collects a repeatable NAME=VALUE option. */
export function pairs(
  allowed?: readonly string[],
): (text: string, earlier?: Map<string, string>) => Map<string, string> {
  return (text, earlier = new Map()) => {
    const [, name, value] = /^(.+)=([^=]+)$/.exec(text) ?? [];
    if (!name || !value) throw new InvalidArgumentError("Write it as NAME=VALUE.");
    if (allowed && !allowed.includes(value)) throw new InvalidArgumentError(`Choose from ${allowed.join(", ")}.`);
    return earlier.set(name, value);
  };
}

export function prices(text: string): Prices {
  const [input, output, extra] = text.split(",").map(number({ min: 0 }));
  if (input === undefined || output === undefined || extra !== undefined)
    throw new InvalidArgumentError("Write it as IN,OUT.");
  return { input, output };
}

export const positive = number({ min: 1, whole: true });

export function name(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It is empty.");
  return text;
}

export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, name(text)];

export function patterns(text: string, earlier?: string[]): string[] {
  try {
    compile(text);
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
  return repeated(text, earlier);
}

/** Every term of a query must hold, so two are joined. */
export const query = (text: string, earlier?: string): string => (earlier ? `${earlier} ${name(text)}` : name(text));

export function listOf<Item>(parse: (text: string) => Item): (text: string) => Item[] {
  return (text) => [...new Set(text.split(",").map((part) => parse(part.trim())))];
}

/** Parses one of these names. */
export function oneOf<Name extends string>(names: readonly Name[]): (text: string) => Name {
  return (text) => {
    const known = names.find((one) => one === text);
    if (known === undefined) throw new InvalidArgumentError(`"${text}" is none of ${names.join(", ")}.`);
    return known;
  };
}
