import { proxy } from "comlink";
import { type ReactNode, useState } from "react";
import type { Request } from "../../analysis/topics/terms.ts";
import { type Endpoint, hostOf } from "../../lab/model/endpoint.ts";
import { withTopics } from "../../query/topics.ts";
import { count, counted } from "../../stats/wording.ts";
import { runJudge } from "../../store/client.ts";
import { EndpointFields } from "../lab/EndpointFields.tsx";
import { endpointLack, endpointOf, useEndpointForm } from "../lab/endpoint.ts";
import { Field } from "../lab/Field.tsx";
import { describeFailure, showNotice } from "../state/notices.ts";
import { change, useWorkspace } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { Dialog } from "../ui/Dialog.tsx";

async function regroup(requests: Request[], endpoint: Endpoint): Promise<void> {
  const stop = new AbortController();
  const report = (done: number): void => {
    const text = `Finding topics: ${count(done)} of ${counted(requests.length, "request")} embedded.`;
    if (!stop.signal.aborted) showNotice({ kind: "info", text, action: { label: "Stop", run: () => stop.abort() } });
  };
  report(0);
  try {
    const found = await runJudge((model) => model.topics(requests, endpoint, proxy(report)), stop.signal);
    stop.abort();
    if (found.length === 0) throw new Error("No group of requests had a word in common to name it by.");
    showNotice({ kind: "info", text: `Found ${counted(found.length, "topic")} by ${endpoint.model}.` });
    await change((workspace) => workspace.save({ settings: { topics: withTopics(new Map(), found) } }));
  } catch (error) {
    const text = `The topics are as they were. ${describeFailure(error)}`;
    showNotice(error === stop.signal.reason ? null : { kind: "error", text });
  }
}

export function EmbedTopics({ isKept, onClose }: { isKept: boolean; onClose(): void }): ReactNode {
  const { scope } = useView();
  const requests = useWorkspace(["requests", scope], (workspace) => workspace.requestsToEmbed(scope)).data;
  const [model, setModel] = useState("");
  const form = { ...useEndpointForm(), model };
  const endpoint = endpointOf(form);
  return (
    <Dialog
      title="Group topics by meaning"
      onClose={onClose}
      onSubmit={() => requests && regroup(requests, endpoint)}
      submit="Send and group"
      cannotSubmit={!requests?.length || endpointLack(form) !== null}
    >
      <p className="muted">
        Topics now go by shared words. An embedding model also joins requests that are worded apart.
      </p>
      <EndpointFields
        model={
          <Field
            label="Embedding model"
            placeholder="text-embedding-3-small"
            required
            value={model}
            onChange={setModel}
          />
        }
      />
      <p>
        The user's first messages in {requests ? counted(requests.length, "conversation") : "these conversations"} go,
        unmasked, to {hostOf(endpoint.baseUrl) || "that server"}.
        {isKept && " The new topics replace those that were kept, with your names and merges."}
      </p>
    </Dialog>
  );
}
