/** Each layer, and the layers that it may import. */
const LAYERS = {
  transcript: [],
  formats: ["transcript"],
  analysis: ["transcript"],
  query: ["transcript", "analysis"],
  stats: ["transcript", "analysis", "query"],
  engine: ["transcript", "formats", "analysis", "query", "stats"],
  lab: ["transcript", "formats", "analysis", "query", "stats"],
  share: ["transcript", "formats", "analysis", "query", "stats"],
  views: ["transcript", "formats", "analysis", "query", "stats", "share"],
  store: ["transcript", "formats", "analysis", "query", "stats", "engine", "lab", "share", "views"],
  app: ["transcript", "formats", "analysis", "query", "stats", "engine", "lab", "share", "views", "store"],
  cli: ["transcript", "formats", "analysis", "query", "stats", "engine", "lab", "share", "views", "index"],
  index: ["transcript", "formats", "analysis", "query", "stats", "engine", "lab", "share"],
};

module.exports = {
  forbidden: [
    ...Object.entries(LAYERS).map(([layer, below]) => ({
      name: `layer-${layer}`,
      severity: "error",
      from: { path: `^src/${layer}[/.]` },
      to: { path: "^src/", pathNot: `^src/(${[layer, ...below].join("|")})[/.]` },
    })),
    {
      name: "node-only-in-cli",
      severity: "error",
      from: { path: "^src/", pathNot: "^src/cli/" },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "browser-packages-only-in-store-and-app",
      severity: "error",
      from: { path: "^src/", pathNot: "^src/(store|app)/" },
      to: { path: "node_modules/(react-router|recharts|zustand|dexie|@tanstack)" },
    },
    {
      name: "react-only-in-views-and-app",
      severity: "error",
      from: { path: "^src/", pathNot: "^src/(views|app)/" },
      to: { path: "node_modules/(react|lucide-react)" },
    },
    {
      name: "threads-only-in-engine-store-app-and-cli",
      severity: "error",
      from: { path: "^src/", pathNot: "^src/(engine|store|app|cli)/" },
      to: { path: "node_modules/comlink" },
    },
    {
      name: "planner-cannot-see-its-users",
      severity: "error",
      from: { path: "^src/lab/planner/(assistant|portrait|search|tasks)/" },
      to: { path: "^src/lab/planner/users/", reachable: true },
    },
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "default"] },
  },
};
