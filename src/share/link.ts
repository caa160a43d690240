import { concat } from "../formats/json/split.ts";

/** Stands first in every link. It rises only when an older release would misread the link. */
const LINK_VERSION = 1;
export const MAX_UNPACKED_BYTES = 16 << 20;

/** A link that cannot be opened. Its message is for the user. */
export class LinkError extends Error {}

async function through(bytes: Uint8Array, transform: CompressionStream | DecompressionStream): Promise<Uint8Array> {
  const reader = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream().pipeThrough<Uint8Array>(transform).getReader();
  const parts: Uint8Array[] = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MAX_UNPACKED_BYTES) {
      await reader.cancel();
      throw new LinkError(`This link unpacks to more than ${MAX_UNPACKED_BYTES >> 20} MB, which is the limit.`);
    }
    parts.push(part.value);
  }
  return concat(parts);
}

/** The version, a dot, and JSON in gzip in base64url. Gzip's checksum is what tells an altered link. */
export async function pack(value: unknown): Promise<string> {
  const bytes = await through(new TextEncoder().encode(JSON.stringify(value)), new CompressionStream("gzip"));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${LINK_VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

const DAMAGED =
  "This link is cut off or has been altered. Ask for it again, or for the HTML file, which chat tools do not shorten.";

export async function unpack(code: string): Promise<unknown> {
  const [, version, base64 = ""] = /^(\d+)\.([\w-]+)$/.exec(code) ?? [];
  if (Number(version) > LINK_VERSION)
    throw new LinkError("This link was made by a newer Turnscope. Upgrade to open it.");
  try {
    const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (unit) => unit.charCodeAt(0));
    return JSON.parse(new TextDecoder().decode(await through(bytes, new DecompressionStream("gzip"))));
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError(DAMAGED);
  }
}
