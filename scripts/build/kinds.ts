import { fileURLToPath } from "node:url";
import { type Plugin, runnerImport } from "vite";

type BuiltIn = typeof import("../../src/analysis/kinds/built-in.ts");

const BUILT_IN_FILE = fileURLToPath(new URL("../../src/analysis/kinds/built-in.ts", import.meta.url));
const IMPORT = 'import { BUILT_IN } from "./built-in.ts";';

const ATTACH_RULES = `
import { BUILT_IN as WITH_RULES } from "./kinds/built-in.ts";
import { kindNamed as described } from "./kinds/registry.ts";
for (const kind of WITH_RULES) Object.assign(described(kind.id), kind);`;

/**
 * Most screens only name and describe the kinds of finding, whose rules would be a third of the page's first script.
 * So the page's registry starts with each kind's plain fields, and the rules load with `Results`, which runs them.
 * Workers are built apart, and are left as written.
 */
export function lazyRules(): Plugin {
  return {
    name: "lazy-rules",
    apply: "build",
    enforce: "pre",
    applyToEnvironment: ({ name }) => name === "client",
    transform: {
      filter: { id: /\/src\/analysis\/(kinds\/registry|results)\.ts$/ },
      async handler(code, id) {
        if (id.endsWith("results.ts")) return code + ATTACH_RULES;
        if (!code.includes(IMPORT)) this.error(`${id} no longer holds the line: ${IMPORT}`);
        const { BUILT_IN } = (await runnerImport<BuiltIn>(BUILT_IN_FILE)).module;
        return code.replace(IMPORT, () => `const BUILT_IN = ${JSON.stringify(BUILT_IN)};`);
      },
    },
    generateBundle(_, bundle) {
      for (const chunk of Object.values(bundle))
        if (chunk.type === "chunk" && chunk.isEntry && chunk.moduleIds.includes(BUILT_IN_FILE))
          this.error("The first script holds the rules: one of its modules imports analysis/results.ts");
    },
  };
}
