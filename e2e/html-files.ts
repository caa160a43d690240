import { createServer } from "vite";

/** The files hold their style sheet, which only Vite can import. */
export async function conversationsHtml(...args) {
  const vite = await createServer({
    configFile: false,
    server: { middlewareMode: true, ws: false, watch: null },
    optimizeDeps: { noDiscovery: true },
  });
  const files = await vite.ssrLoadModule("/src/views/html/files.ts").finally(() => vite.close());
  return files.conversationsHtml(...args);
}
