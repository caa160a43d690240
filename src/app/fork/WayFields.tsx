import type { ReactNode } from "react";
import { type ForkRequest, WAYS, type Way } from "../../lab/fork/request.ts";
import { Checkbox } from "../ui/controls.tsx";
import type { FormProps } from "./form.ts";

function describe(way: Way, from: number): [name: string, what: string] {
  switch (way) {
    case "sharded":
      return ["As it was", "the same user turns"];
    case "concat":
      return ["In one message", "all the user's requirements at once, with no history"];
    case "recap":
      return ["With a recap", "the same turns, then one more that restates the requirements"];
    case "edited":
      return ["With an edited message", `other words at turn ${from}`];
    case "prompt":
      return ["With an edited system prompt", "the same user turns, beside the unchanged prompt"];
  }
}

export function WayFields({ form, change, request }: FormProps & { request: ForkRequest }): ReactNode {
  const has = (way: Way): boolean => form.ways.includes(way);
  const toggle = (way: Way): void => {
    const ways = WAYS.filter((one) => has(one) !== (one === way));
    // An edited prompt tells nothing without the unchanged one as its control.
    change({ ways: ways.includes("prompt") ? [...new Set<Way>(["sharded", ...ways])] : ways });
  };
  return (
    <>
      <fieldset className="fork-ways" aria-label="Ways to run it">
        {WAYS.map((way) => {
          const [name, what] = describe(way, request.from);
          return (
            <Checkbox key={way} checked={has(way)} onChange={() => toggle(way)}>
              <strong>{name}</strong> {what}
            </Checkbox>
          );
        })}
      </fieldset>
      {has("edited") && (
        <label>
          The message at turn {request.from}
          <textarea
            rows={2}
            required
            value={request.edited}
            onChange={({ target }) => change({ edited: target.value })}
          />
        </label>
      )}
      {has("prompt") && (
        <label>
          The system prompt
          <textarea
            rows={6}
            value={request.systemPrompt}
            onChange={({ target }) => change({ systemPrompt: target.value })}
          />
        </label>
      )}
      {(has("concat") || has("recap")) && (
        <label>
          The user's requirements, from their turns. You can edit out the small talk.
          <textarea
            rows={4}
            required
            value={request.requirements}
            onChange={({ target }) => change({ requirements: target.value })}
          />
        </label>
      )}
    </>
  );
}
