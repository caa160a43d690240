export interface Problem {
  /** `skipped`: one record was left out. `warning`: it was read, with a caveat. `unreadable`: the whole file was left out. */
  kind: "skipped" | "warning" | "unreadable";
  file: string;
  line: number | null;
  cause: string;
  /** What would get it read: a mapping of its fields, or joining it to conversations as their scores. */
  remedy?: "mapping" | "scores";
}

/** Notes, pictures and settings lie beside the runs in many a folder, and nothing is lost with them. */
export function losesFile({ kind, file, cause }: Problem): boolean {
  const isOther = /\.(md|txt|log|ya?ml|toml|html?|png|jpe?g|svg|pdf|py|sh)$/i.test(file);
  return kind === "unreadable" && !isOther && !(file.endsWith(".json") && cause.includes("(no conversation in"));
}

export function describeProblem({ file, line, cause }: Problem): string {
  return `${file}${line === null ? "" : `, line ${line}`}: ${cause}`;
}

/** The bytes could not be had. It costs the rest of that file. Its message is the cause that the user sees. */
export class UnreadableFile extends Error {
  /** An error from another thread keeps only its name. */
  static readonly NAME = "UnreadableFile";
  override name = UnreadableFile.NAME;
}
