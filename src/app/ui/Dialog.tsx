import "./dialog.css";
import { type ReactNode, useEffect, useRef } from "react";

interface Props {
  title: ReactNode;
  onClose(): void;
  /** Submitting closes it. */
  onSubmit?(): void;
  /** The label of the button that submits it. */
  submit?: string;
  cannotSubmit?: boolean;
  /** Other buttons beside the one that closes it. */
  actions?: ReactNode;
  closeLabel?: string;
  children: ReactNode;
}

export function Dialog({
  title,
  onClose,
  onSubmit,
  submit,
  cannotSubmit,
  actions,
  closeLabel = "Cancel",
  children,
}: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  // The `close` event comes a frame late, and would undo a key that opened the dialog again meanwhile.
  const dismiss = (): void => {
    dialog.current?.close();
    onClose();
  };
  return (
    <dialog
      ref={dialog}
      className="dialog"
      aria-labelledby="dialog-title"
      onCancel={({ target }) => target === dialog.current && dismiss()}
      onClose={onClose}
    >
      <form method="dialog" onSubmit={onSubmit}>
        <h2 id="dialog-title">{title}</h2>
        {children}
        <div className="row dialog-actions">
          <button type="button" className="button" onClick={dismiss}>
            {closeLabel}
          </button>
          {actions}
          {submit && (
            <button type="submit" className="button primary" disabled={cannotSubmit}>
              {submit}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}
