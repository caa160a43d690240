import { type LucideIcon, X } from "lucide-react";
import { type ReactNode, useId } from "react";

interface ChoiceProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly (readonly [value: Value, label: string])[];
  onChange(value: Value): void;
}

export function Select<Value extends string>({
  label,
  value,
  options,
  onChange,
  hideLabel,
}: ChoiceProps<Value> & { hideLabel?: boolean }): ReactNode {
  const id = useId();
  return (
    <span className="select">
      <label htmlFor={id} className={hideLabel ? "visually-hidden" : undefined}>
        {label}
      </label>
      <select id={id} value={value} onChange={(event) => onChange(event.target.value as Value)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </span>
  );
}

export function Segmented<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>): ReactNode {
  return (
    <fieldset className="segmented" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

interface CheckboxProps {
  checked: boolean;
  onChange(checked: boolean): void;
  children: ReactNode;
}

export function Checkbox({ checked, onChange, children }: CheckboxProps): ReactNode {
  return (
    <label className="row">
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      {children}
    </label>
  );
}

export function Chip({ children, onRemove }: { children: string; onRemove(): void }): ReactNode {
  return (
    <span className="chip">
      <span className="clip" title={children}>
        {children}
      </span>
      <button type="button" aria-label={`Remove: ${children}`} onClick={onRemove}>
        <X size={13} />
      </button>
    </span>
  );
}

interface TextFieldProps {
  label: string;
  value: string;
  placeholder?: string;
  onCommit(value: string): void;
}

/** Saves on Enter or on leaving the field. Escape puts the saved text back. */
export function TextField({ label, value, placeholder, onCommit }: TextFieldProps): ReactNode {
  return (
    <input
      key={value}
      aria-label={label}
      defaultValue={value}
      placeholder={placeholder}
      onBlur={({ target }) => {
        const typed = target.value.trim();
        if (typed === "") target.value = value;
        if (typed !== value) onCommit(typed);
      }}
      onKeyDown={({ key, currentTarget }) => {
        if (key === "Escape") currentTarget.value = value;
        if (key === "Enter" || key === "Escape") currentTarget.blur();
      }}
    />
  );
}

interface IconButtonProps {
  label: string;
  icon: LucideIcon;
  shortcut?: string;
  look?: "quiet" | "primary";
  pressed?: boolean;
  /** With none, the button is disabled. */
  onClick: (() => void) | undefined;
}

export function IconButton({ label, icon: Icon, shortcut, look, pressed, onClick }: IconButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`button icon ${look ?? ""}`}
      aria-label={label}
      aria-pressed={pressed}
      title={shortcut ? `${label} (${shortcut})` : label}
      disabled={!onClick}
      onClick={onClick}
    >
      <Icon size={16} />
    </button>
  );
}
