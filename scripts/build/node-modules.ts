import type { Plugin } from "vite";

const EMPTY = "\0no-node-module";

/** Gives a package empty modules in place of Node's, which it uses only for files on disk. */
export function withoutNodeModules(dependency: string): Plugin {
  return {
    name: "without-node-modules",
    applyToEnvironment: ({ name }) => name === "client",
    enforce: "pre",
    resolveId: (id, importer) => (id.startsWith("node:") && importer?.includes(dependency) ? EMPTY : null),
    load: (id) => (id === EMPTY ? "export default {};" : null),
  };
}
