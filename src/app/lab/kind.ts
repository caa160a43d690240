import type { ComponentType } from "react";
import type { Plan } from "./setup/plan.ts";

/** All that the Lab's pages need to know of one kind of experiment. */
export interface KindView<Experiment> {
  label: string;
  question: string;
  /** How the experiment answers the question. */
  method: string;
  terms: [term: string, meaning: string][];
  /** What a script plays by default, as in "the scripted agent". */
  scripted?: string;
  /** Follows "These conversations", where a script had a part in them. */
  caveat: string;
  /** What one click runs. */
  trial?(): Plan | string;
  /** How to begin, where no script can stand in for a model. */
  start?: ComponentType;
  /** The parts of a line that tells one run from another. Where the calls went is added. */
  describe(experiment: Experiment): string[];
  /** The other screens that have something to say of its conversations. */
  screens: string[];
  /** Its pages beside the runs. */
  pages: { name: string; label: string; Body: ComponentType }[];
  /** It follows the address, whose filter names one dataset. That of a dropped file has no `experiment`. */
  Results: ComponentType<{ experiment?: Experiment }>;
}
