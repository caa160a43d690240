import type { Chunks } from "../json/values.ts";
import { BadContainer } from "./bytes.ts";
import { LIMITS, sizeText } from "./limits.ts";

/** How much one given file may unpack to. All its layers and entries share it, so that nesting multiplies nothing. */
export class Allowance {
  /** The size of the given file, or as much of it as has been read. */
  packed = 0;
  private unpacked = 0;

  async *earn(chunks: Chunks): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      this.packed += chunk.length;
      yield chunk;
    }
  }

  /** Bytes that are refused are not counted, so the other entries of an archive can still be read. */
  spend(bytes: number): void {
    const total = this.unpacked + bytes;
    if (total > LIMITS.unpackedBytes) throw refusal(sizeText(LIMITS.unpackedBytes));
    if (total > LIMITS.freelyUnpackedBytes && total > this.packed * LIMITS.unpackedRatio) {
      throw refusal(`${LIMITS.unpackedRatio} times its size`);
    }
    this.unpacked = total;
  }

  async *spendOn(chunks: Chunks): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      this.spend(chunk.length);
      yield chunk;
    }
  }
}

export class OverAllowance extends BadContainer {}

function refusal(limit: string): OverAllowance {
  return new OverAllowance(
    `the file unpacks to more than ${limit}, which is the limit (if you trust it, unpack it first)`,
  );
}
