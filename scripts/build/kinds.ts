import { type Plugin, runnerImport } from "vite";

type BuiltIn = typeof import("../../src/analysis/kinds/built-in.ts");

const NO_RULE = `() => { throw new Error("Detectors run in workers, and not on the page's own thread."); }`;

/**
 * The page's own thread names and describes the kinds of finding, and never runs them. Their rules are a third of its
 * first script, so it gets each kind's plain fields alone. Workers are built apart, and keep the rules.
 */
export function kindsWithoutRules(): Plugin {
  return {
    name: "kinds-without-rules",
    apply: "build",
    applyToEnvironment: ({ name }) => name === "client",
    load: {
      filter: { id: /\/analysis\/kinds\/built-in\.ts$/ },
      async handler(id) {
        const { BUILT_IN } = (await runnerImport<BuiltIn>(id)).module;
        return `const noRule = ${NO_RULE};
          export const BUILT_IN = ${JSON.stringify(BUILT_IN)}.map((kind) => ({ ...kind, applies: noRule, find: noRule }));`;
      },
    },
  };
}
