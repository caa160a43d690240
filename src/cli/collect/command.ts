import { offerOf, type ServeOptions } from "../serve.ts";
import { startServer } from "../server.ts";
import { warn, warnOnce } from "../terminal.ts";
import { watchingOffer } from "../watch/offer.ts";
import { otlpReceiver } from "./receiver.ts";
import { SpanFiles } from "./span-files.ts";

export async function collectCommand({ output, ...options }: ServeOptions & { output: string }): Promise<void> {
  const files = await SpanFiles.in(output);
  const receiver = otlpReceiver((line) => files.add(line));
  const offer = await offerOf(options.checks ?? [], await watchingOffer([output], true));
  const { server, origin } = await startServer(options, offer, receiver);
  warn(`spans are written to ${output}; start your app with OTEL_EXPORTER_OTLP_ENDPOINT=${origin}`);
  server.on("clientError", (error: NodeJS.ErrnoException, socket) => {
    if (error.code === "HPE_PAUSED_H2_UPGRADE")
      warnOnce("an app tried gRPC; start it with OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf");
    socket.destroy();
  });
}
