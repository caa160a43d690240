import { type ReactNode, useId } from "react";
import { Checkbox } from "../ui/controls.tsx";
import { type EndpointForm, useEndpointForm } from "./endpoint.ts";
import { Field, type FieldProps } from "./Field.tsx";

function EndpointField({ name, ...field }: FieldProps & { name: Exclude<keyof EndpointForm, "keepKey"> }): ReactNode {
  const value = useEndpointForm((form) => form[name]);
  return <Field {...field} value={value} onChange={(typed) => useEndpointForm.setState({ [name]: typed })} />;
}

/** Base URL, model and key. `model` takes the place of the model's field, for those who ask several. */
export function EndpointFields({ model }: { model?: ReactNode }): ReactNode {
  const servers = useId();
  return (
    <>
      <div className="dialog-fields">
        <EndpointField
          label="Base URL (OpenAI-compatible)"
          name="baseUrl"
          type="url"
          pattern="https?://.+"
          list={servers}
          placeholder="https://…/v1"
          required
        />
        <datalist id={servers}>
          <option value="https://api.openai.com/v1">OpenAI</option>
          <option value="http://127.0.0.1:8080/v1">llama-server</option>
          <option value="http://127.0.0.1:11434/v1">Ollama</option>
        </datalist>
        {model ?? <EndpointField label="Model" name="model" required />}
      </div>
      <KeyFields />
    </>
  );
}

export function KeyFields(): ReactNode {
  const keepKey = useEndpointForm((form) => form.keepKey);
  return (
    <>
      <EndpointField label="API key, if the server needs one" name="apiKey" type="password" />
      <Checkbox checked={keepKey} onChange={(checked) => useEndpointForm.setState({ keepKey: checked })}>
        Keep the key in this browser. Otherwise it is forgotten when the tab closes.
      </Checkbox>
    </>
  );
}

export function PaceFields(): ReactNode {
  return (
    <>
      <EndpointField label="Calls at once" name="concurrency" type="number" min={1} max={64} required />
      <EndpointField label="Time-out, s" name="timeout" type="number" min={1} required />
    </>
  );
}
