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

const MOST_TEXTS = 500;
const MOST_CHARACTERS = 500_000;

/** Keeps the results for recent texts, such as the names and prompts that a file repeats. They must not be changed. */
export function rememberRecent<Output>(compute: (text: string) => Output): (text: string) => Output {
  const known = new Map<string, Output>();
  let characters = 0;
  return (text) => {
    let output = known.get(text);
    if (output !== undefined) return output;
    output = compute(text);
    characters += text.length;
    if (known.size === MOST_TEXTS || characters > MOST_CHARACTERS) {
      known.clear();
      characters = text.length;
    }
    known.set(text, output);
    return output;
  };
}
