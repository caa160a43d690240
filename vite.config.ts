import { createRequire } from "node:module";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";
import { generatedFolder } from "./scripts/build/generated.ts";
import { lazyRules } from "./scripts/build/kinds.ts";
import { withoutNodeModules } from "./scripts/build/node-modules.ts";
import { serviceWorker } from "./scripts/build/offline.ts";
import { securityPolicy } from "./scripts/build/policy.ts";
import { SAMPLE_FILES } from "./scripts/build/sample.ts";
import { SANDBOX_FILES } from "./scripts/build/sandbox.ts";

const ENTITIES = "decode-named-character-reference";
const license = { fileName: "LICENSES.md" };
/** V8 folds a module's constants into the detectors' hot loops only if they stay `const`. */
const output = { topLevelVar: false };
const checks = { bundlerTimings: false };

/** Two builds: the page, and the command with the library. Both hold their dependencies, so the package has none. */
export default defineConfig(({ command }) => ({
  base: "./",
  plugins: [
    // The views also run in a worker, which has no window for Fast Refresh.
    react({ exclude: [/\/src\/views\//, /\/node_modules\//] }),
    withoutNodeModules("@secretlint"),
    generatedFolder("sandbox", SANDBOX_FILES),
    generatedFolder("sample", SAMPLE_FILES),
    lazyRules(),
    securityPolicy(),
    serviceWorker(),
  ],
  // Markdown is also rendered in a worker, and this package's build for browsers needs a document.
  resolve: { alias: { [ENTITIES]: createRequire(import.meta.url).resolve(ENTITIES) } },
  worker: { format: "es", plugins: () => [withoutNodeModules("@secretlint")], rolldownOptions: { output, checks } },
  builder: {},
  environments: {
    client: { build: { outDir: "dist/app", license, rolldownOptions: { checks } } },
    ssr: {
      define: command === "build" ? { "process.env.NODE_ENV": '"production"' } : {},
      resolve: command === "build" ? { noExternal: true } : {},
      build: {
        outDir: "dist/node",
        target: "node20",
        copyPublicDir: false,
        license,
        rolldownOptions: {
          output,
          checks,
          input: { index: "src/index.ts", "cli/main": "src/cli/main.ts", "cli/thread": "src/cli/thread.ts" },
        },
      },
    },
  },
  test: { include: ["tests/**/*.test.ts"], testTimeout: 120_000, maxWorkers: "100%" },
}));
