/**
 * Keeps the latest result, for work on one turn that each fact or call in a row asks for again. The input stays in
 * memory until the next call, and must not change.
 */
export function rememberLast<Input, Output>(compute: (input: Input) => Output): (input: Input) => Output {
  let last: { input: Input; output: Output } | undefined;
  return (input) => {
    if (!last || last.input !== input) last = { input, output: compute(input) };
    return last.output;
  };
}

const MOST_REMEMBERED = 500;

/** Keeps the results for recent short texts, such as names that a file uses over and over. They must not be changed. */
export function rememberRecent<Output extends object>(compute: (text: string) => Output): (text: string) => Output {
  const known = new Map<string, Output>();
  return (text) => {
    let output = known.get(text);
    if (output) return output;
    if (known.size === MOST_REMEMBERED) known.clear();
    output = compute(text);
    known.set(text, output);
    return output;
  };
}
