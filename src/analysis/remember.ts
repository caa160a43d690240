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
