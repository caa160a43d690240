import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sum } from "d3-array";
import { installed, quietEnvironment } from "../../peers.ts";

/** Its gRPC port would listen on every interface, and no setting turns it off. */
const LAUNCH = `
from phoenix.server.grpc_server import GrpcServer
from phoenix.server.main import main
async def stay_closed(self): pass
GrpcServer.__aenter__ = stay_closed
main()`;

export interface Phoenix {
  child: ChildProcess;
  origin: string;
  /** How many spans a query finds. */
  count(): Promise<number>;
}

/** Arize Phoenix with its default SQLite store in this folder, on loopback, with telemetry off. */
export async function startPhoenix(folder: string): Promise<Phoenix> {
  // Phoenix 20.26 imports a name that later SDKs lack.
  const peer = await installed("phoenix", "pypi", ["arize-phoenix==20.26.*", "opentelemetry-sdk<1.46"]);
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const env = {
    ...quietEnvironment(folder),
    PHOENIX_HOST: "127.0.0.1",
    PHOENIX_PORT: String(port),
    PHOENIX_WORKING_DIR: folder,
    PHOENIX_TELEMETRY_ENABLED: "false",
    PHOENIX_ALLOW_EXTERNAL_RESOURCES: "false",
  };
  const child = spawn(join(peer, "bin", "python"), ["-c", LAUNCH, "serve"], {
    env,
    stdio: ["ignore", "ignore", "inherit"],
  });
  const origin = `http://127.0.0.1:${port}`;
  const count = async (): Promise<number> => {
    const body = JSON.stringify({ query: "{ projects { edges { node { recordCount } } } }" });
    const response = await fetch(`${origin}/graphql`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body,
    });
    const edges: { node: { recordCount: number } }[] = (await response.json()).data.projects.edges;
    return sum(edges, ({ node }) => node.recordCount);
  };
  while ((await count().catch(() => null)) === null) {
    if (child.exitCode !== null) throw new Error("Phoenix did not start");
    await sleep(500);
  }
  return { child, origin, count };
}
