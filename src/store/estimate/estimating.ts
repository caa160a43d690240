import type { PackedDigests } from "../../query/table/packed.ts";
import type { ImportEstimate } from "../model.ts";
import type { Sampler } from "./sampler.ts";

const LEAST_PAUSE_MS = 800;
/** The pause between estimates, as a multiple of the time that the last one took. */
const PAUSE_FACTOR = 50;

/** Draws a sample beside an import, and tells of each new estimate. Null says that there will be no more. */
export class Estimating {
  /** Settles with the first estimate, which has the workers to itself until then. */
  readonly first: Promise<void>;
  private release = (): void => {};
  private isDrawing = false;
  private hasEnded = false;
  private due = 0;

  constructor(
    private readonly sampler: Sampler,
    private readonly onEstimate: (estimate: ImportEstimate | null) => void,
  ) {
    this.first = new Promise((resolve) => {
      this.release = resolve;
    });
    void this.draw();
  }

  noteRead(digests: PackedDigests, placeOf: (file: string) => number, end?: number): void {
    if (this.hasEnded) return;
    this.sampler.noteRead(digests, placeOf, end);
    this.tell();
    void this.draw();
  }

  /** For when the import shows that the sample does not stand for what it will keep. */
  withdraw(): void {
    if (!this.hasEnded) this.onEstimate(null);
    this.end();
  }

  end(): void {
    this.hasEnded = true;
    this.release();
  }

  private async draw(): Promise<void> {
    if (this.isDrawing) return;
    this.isDrawing = true;
    const { sampler } = this;
    while (!this.hasEnded && sampler.wantsMore) {
      // The import meets the same fault, and reports it.
      await sampler.drawRound().catch(() => this.withdraw());
      this.tell();
    }
    if (sampler.hasGivenUp || this.due === 0) this.withdraw();
    this.isDrawing = false;
  }

  private tell(): void {
    const start = performance.now();
    const estimate = this.hasEnded || start < this.due ? null : this.sampler.estimate();
    if (!estimate) return;
    this.due = start + Math.max(LEAST_PAUSE_MS, (performance.now() - start) * PAUSE_FACTOR);
    this.onEstimate(estimate);
    this.release();
  }
}
