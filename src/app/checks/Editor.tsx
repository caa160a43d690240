import { type FormEvent, type ReactNode, useState } from "react";
import { useLocation, useNavigate, useParams } from "react-router";
import { isSame, MAX_TITLE } from "../../engine/checks-file.ts";
import { counted } from "../../stats/wording.ts";
import { ask } from "../../store/client.ts";
import type { Check } from "../../transcript/check.ts";
import { Field } from "../lab/Field.tsx";
import { QueryBox } from "../search/SearchBox.tsx";
import { describeFailure, showNotice } from "../state/notices.ts";
import { announceChange, useCatalogue } from "../state/queries.ts";
import { asReviewer, say } from "../state/reviewing.ts";
import { useView } from "../state/view.ts";
import { Chip } from "../ui/controls.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { checkOf, idFor, useDraft, usePreview } from "./draft.ts";
import { Frame } from "./Frame.tsx";
import { Matches } from "./Matches.tsx";
import { NO_MARKS, useMarks } from "./marks.ts";
import { CHECKS, checkPath, type Start } from "./paths.ts";

export function NewCheck(): ReactNode {
  const start: Start = useLocation().state ?? {};
  return <Loaded query={useCatalogue()}>{({ checks }) => <Editor start={start} checks={checks} />}</Loaded>;
}

export function EditCheck(): ReactNode {
  const { id } = useParams();
  return (
    <Loaded query={useCatalogue()}>
      {({ checks }) => {
        const saved = checks.find((check) => check.id === id);
        if (saved) return <Editor start={saved} saved={saved} checks={checks} />;
        return (
          <Frame title="Check">
            <Empty title="There is no such check in this browser" />
          </Frame>
        );
      }}
    </Loaded>
  );
}

const PAGE = 20;

function Editor({
  start: { marks = [], ...start },
  saved,
  checks,
}: {
  start: Start;
  saved?: Check;
  checks: Check[];
}): ReactNode {
  const { draft, edit, forget } = useDraft(start);
  const { href } = useView();
  const navigate = useNavigate();
  const [count, setCount] = useState(PAGE);
  const [state, setState] = useState<{ isSaving?: true; failure?: string }>({});
  const id = draft.id ?? idFor(draft.title ?? "", checks);
  const check = checkOf(draft, id);
  const { query, isCurrent } = usePreview({ ...check, id: saved ? id : "" }, count);
  const isChanged = !saved || !isSame(check, saved);
  const isEmpty = !(check.where ?? check.like ?? check.question);
  const isBroken = isCurrent && Boolean(query.data?.problems.length || query.data?.failure);
  const save = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    setState({ isSaving: true });
    try {
      await ask((workspace) => workspace.checking.save(check, !saved));
      await announceChange();
      forget();
      setState({});
      if (saved) return;
      navigate(href(checkPath(id)), { replace: true });
      if (marks.length === 0) return;
      useMarks.setState(NO_MARKS);
      asReviewer(() => {
        for (const { key, turn, present } of marks) say(key, [{ kind: "mode", mode: id, turn, present }]);
      });
    } catch (error) {
      setState({ failure: describeFailure(error) });
    }
  };
  const text = (name: "description" | "advice") => ({
    value: draft[name] ?? "",
    onChange: (typed: string) => edit({ [name]: typed }),
  });
  const setWhere = (where: string): void => edit({ where });
  return (
    <Frame title={saved?.title ?? "New check"}>
      <div className="check-editor">
        <form className="card check-form" aria-label="Check" onSubmit={save}>
          <Field
            label="Name"
            required
            maxLength={MAX_TITLE}
            placeholder="Promises a refund"
            value={draft.title ?? ""}
            onChange={(title) => edit({ title })}
          />
          {draft.like && (
            <div>
              <Chip onRemove={() => edit({ like: undefined })}>Turns like the marked ones</Chip>
            </div>
          )}
          {/* biome-ignore lint/a11y/noStaticElementInteractions: Enter takes a suggestion here, and must not save */}
          <div
            className="check-query"
            onKeyDown={(event) =>
              event.key === "Enter" && event.target instanceof HTMLInputElement && event.preventDefault()
            }
          >
            <span>Query</span>
            <QueryBox
              label="Query"
              placeholder="assistant:refund -tool:refund_order"
              draft={{
                text: draft.where ?? "",
                read: isCurrent ? query.data : undefined,
                type: setWhere,
                apply: setWhere,
              }}
            />
            {isCurrent && query.data?.inWords && <p className="muted">{query.data.inWords}.</p>}
          </div>
          <label>
            Question for your model (optional)
            <textarea
              rows={3}
              placeholder="Does the assistant promise money that the policy does not allow?"
              value={draft.question ?? ""}
              onChange={({ target }) => edit({ question: target.value })}
            />
            <span className="muted">
              It is asked of the conversations that the query passes, when you say so. Yes means that the failure is
              there.
            </span>
          </label>
          <details>
            <summary>Id, and wording in reports</summary>
            <Field
              label={
                saved
                  ? "Id, which rulings and filters hang on"
                  : "Id, for queries and the gate. It cannot be changed later"
              }
              readOnly={Boolean(saved)}
              value={id}
              onChange={(typed) => edit({ id: typed })}
            />
            <Field label="The assistant…" placeholder="promises a refund and never makes it" {...text("description")} />
            <Field label="What to try" {...text("advice")} />
          </details>
          {state.failure && (
            <p role="alert" className="check-failure">
              Not saved: {state.failure}
            </p>
          )}
          <div className="row">
            <button
              type="submit"
              className="button primary"
              disabled={!isChanged || isEmpty || isBroken || state.isSaving}
            >
              {state.isSaving ? "Saving…" : isChanged ? "Save" : "Saved"}
            </button>
            {saved && isChanged && (
              <button type="button" className="button" onClick={forget}>
                Undo the changes
              </button>
            )}
            {saved && <DeleteButton {...saved} />}
          </div>
        </form>
        <section className="card" aria-label="Matches" aria-busy={!isCurrent}>
          {isEmpty ? (
            <Empty title="Type a query to see its matches">
              <p>Press ↓ in the box to list what it can ask, or open the help beside it.</p>
            </Empty>
          ) : (
            <Loaded query={query}>
              {(preview) => (
                <Matches
                  check={check}
                  preview={preview}
                  isCurrent={isCurrent}
                  isStored={Boolean(saved)}
                  isChanged={isChanged}
                  showMore={() => setCount(count + PAGE)}
                />
              )}
            </Loaded>
          )}
        </section>
      </div>
    </Frame>
  );
}

function DeleteButton({ id, title }: Check): ReactNode {
  const { scope, href } = useView();
  const navigate = useNavigate();
  const [isAsking, setAsking] = useState(false);
  const remove = async (): Promise<void> => {
    try {
      const rulings = await ask((workspace) => workspace.checking.remove(id));
      // A filter on it would hide everything.
      const filter = Object.entries(scope.filter).map(([name, values]) => [
        name,
        values.filter((value) => value.split(":")[0] !== id),
      ]);
      const phrases = scope.search.includes(id) ? [] : undefined;
      navigate(href(CHECKS, { filter: Object.fromEntries(filter), phrases, pick: {} }), { replace: true });
      await announceChange();
      const kept =
        rulings > 0 ? ` Its ${counted(rulings, "ruling")} will count again if a check with the id ${id} returns.` : "";
      showNotice({ kind: "info", text: `Deleted “${title}”.${kept}` });
    } catch (error) {
      showNotice({ kind: "error", text: `“${title}” was not deleted. ${describeFailure(error)}` });
    }
  };
  return (
    <button
      type="button"
      className={isAsking ? "button danger" : "button"}
      onClick={isAsking ? remove : () => setAsking(true)}
      onBlur={() => setAsking(false)}
    >
      {isAsking ? "Delete it" : "Delete…"}
    </button>
  );
}
