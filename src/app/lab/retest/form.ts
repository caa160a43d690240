import { RETEST_DEFAULTS } from "../../../lab/retest/experiment.ts";
import { COMMON, rememberedForm } from "../setup/form.ts";

const BLANK = {
  ...COMMON,
  edit: "add" as "add" | "replace" | "none",
  addition: "",
  /** By the id of a set, since each has its own recorded prompt. */
  prompts: {} as Record<string, string>,
  controlModel: "",
  judge: "",
  runs: String(RETEST_DEFAULTS.runs),
  temperature: String(RETEST_DEFAULTS.temperature),
  maxTokens: String(RETEST_DEFAULTS.maxTokens),
};

export type RetestForm = typeof BLANK;

export const useRetestForm = rememberedForm("retest", BLANK, { name: "" });
