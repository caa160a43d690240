/** Remembers a function of a field's name, since every record of a file repeats the same few names. */
export function ofNames<Result>(compute: (name: string) => Result): (name: string) => Result {
  const known = new Map<string, Result>();
  return (name) => {
    let result = known.get(name);
    if (result === undefined) {
      result = compute(name);
      if (known.size < 10_000 && name.length < 200) known.set(name, result);
    }
    return result;
  };
}
