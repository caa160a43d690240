import { checkKinds } from "../../analysis/kinds/registry.ts";
import { printQuery } from "../../query/grammar/print.ts";
import { DEFAULT_SETTINGS, type Settings } from "../../query/settings.ts";
import type { Chosen } from "../../store/compare/choose.ts";
import { without } from "../../store/compare/cohort.ts";
import { SIDES } from "./address.ts";

/** Beyond this, a folder that the user names stands for the files. */
const MOST_FILES = 12;

function settingWords(settings: Settings): string[] {
  const unusual = (flag: string, name: "score" | "scoreField" | "counted" | "reviews"): string[] =>
    settings[name] === DEFAULT_SETTINGS[name] ? [] : [flag, settings[name] ?? ""];
  const named = (flag: string, names: Map<string, string>): string[] =>
    [...names].flatMap(([from, to]) => [flag, `${from}=${to}`]);
  return [
    ...unusual("--score", "score"),
    ...unusual("--score-field", "scoreField"),
    ...unusual("--findings", "counted"),
    ...unusual("--reviews", "reviews"),
    ...named("--model-name", settings.modelNames),
    ...named("--family", settings.families),
    ...named("--file-model", settings.fileModels),
    ...named("--file-condition", settings.fileConditions),
  ];
}

/** The words after `turnscope` that make the same comparison, and gate on it. */
export function gateCommand(chosen: Chosen, settings: Settings): string[] {
  const cohorts = SIDES.flatMap((side) => {
    const { files, isPart, scope } = chosen[side];
    const areListed = files.length <= MOST_FILES;
    // The paths say which datasets and files, under the names that the command knows them by.
    const { filter } = without(scope, "dataset", "-dataset", "file", "-file");
    const fields = isPart || !areListed ? printQuery({ filter, phrases: [] }, []) : "";
    const where = `${fields} ${scope.search}`.trim();
    const paths = areListed ? files.map((file) => file.replace(/^-/, "./-")) : [`${side}/`];
    return [`--${side}`, ...paths, ...(where ? [`--${side}-where`, where] : [])];
  });
  const checks = checkKinds().length > 0 ? ["--checks", "checks.json"] : [];
  return ["compare", ...cohorts, ...settingWords(settings), ...checks, "--gate"];
}
