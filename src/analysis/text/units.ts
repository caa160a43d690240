const shared = new Uint16Array(1 << 16);

/**
 * A text's UTF-16 units, followed by a zero, and good until the next call. The engine has many kinds of string and
 * tells them apart at every read, so reading an array is several times as fast.
 */
export function unitsOf(text: string): Uint16Array {
  const { length } = text;
  const units = length < shared.length ? shared : new Uint16Array(length + 1);
  for (let at = 0; at < length; at++) units[at] = text.charCodeAt(at);
  units[length] = 0;
  return units;
}

/** Reading before the start of an array would send the whole scanner down a slow path. */
export const unitAt = (units: Uint16Array, at: number): number => (at < 0 ? 0 : (units[at] as number));
