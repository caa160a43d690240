import { describeFailure, showNotice } from "../state/notices.ts";

/** Whether it was copied. Where the browser refuses, a notice holds the text to copy by hand. */
export async function copyMarkdown(making: Promise<string>): Promise<boolean> {
  const details: string[] = [];
  try {
    details.push(await making);
    await navigator.clipboard.writeText(await making);
    return true;
  } catch (error) {
    showNotice({ kind: "error", text: `The Markdown was not copied. ${describeFailure(error)}`, details });
    return false;
  }
}
