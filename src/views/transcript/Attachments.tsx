import { Image, Paperclip } from "lucide-react";
import type { ReactNode } from "react";
import type { Message } from "../../transcript/conversation.ts";

/** Stands where an image or a file was. Its bytes are never kept or fetched. */
export function Attachments({ message: { attachments = [] } }: { message: Message }): ReactNode {
  if (attachments.length === 0) return null;
  return (
    <p className="row wrapping">
      {attachments.map((name, at) => (
        <span key={at} className="attachment">
          {/^image|\.(png|jpe?g|gif|webp)$/i.test(name) ? <Image size={15} /> : <Paperclip size={15} />}
          {name} <span className="muted">not shown</span>
        </span>
      ))}
    </p>
  );
}
