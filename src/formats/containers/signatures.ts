export const SIGNATURE_BYTES = 512;

type Container = "zip" | "gzip" | "zstd" | "parquet";

/** A file that Turnscope does not read. One with no advice holds no transcripts in any form. */
interface OtherFile {
  what: string;
  advice?: string;
}

const UNPACK = "unpack it first";
const EXPORT = "export it as JSONL or CSV";

/** Each pattern is tried on the first bytes, written as hex. */
const SIGNATURES: [RegExp, Container | OtherFile][] = [
  [/^504b(0304|0506|0708)/, "zip"],
  [/^1f8b/, "gzip"],
  [/^(28b52ffd|5.2a4d18)/, "zstd"],
  [/^50415231(15|.{0,8}$)/, "parquet"],
  [/^.{514}7573746172(00|202000)/, { what: "a tar archive", advice: UNPACK }],
  [/^425a683.314159/, { what: "a bzip2 file", advice: UNPACK }],
  [/^fd377a585a00/, { what: "an xz file", advice: UNPACK }],
  [/^04224d18/, { what: "an LZ4 file", advice: UNPACK }],
  [/^377abcaf271c/, { what: "a 7z archive", advice: UNPACK }],
  [/^526172211a07/, { what: "a RAR archive", advice: UNPACK }],
  [/^53514c69746520666f726d6174203300/, { what: "an SQLite database", advice: EXPORT }],
  [/^.{16}4455434b..00/, { what: "a DuckDB database", advice: EXPORT }],
  [/^(4152524f573100|ffffffff....0000)/, { what: "an Arrow file", advice: "export it as Parquet or JSONL" }],
  [/^4f626a01/, { what: "an Avro file", advice: EXPORT }],
  [/^800[45]95/, { what: "a Python pickle", advice: EXPORT }],
  [/^d0cf11e0a1b11ae1/, { what: "an old or encrypted Office file", advice: "save it as CSV" }],
  [/^255044462d/, { what: "a PDF document" }],
  [/^(89504e47|ffd8ff|474946383[79]61|49492a00|4d4d002a|52494646.{8}57454250|3c737667)/, { what: "an image" }],
  [/^(52494646.{8}(57415645|41564920)|4944330[234]|4f67675300|1a45dfa3|00.{6}66747970)/, { what: "a media file" }],
];

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

/** Null for anything that may be text. */
export function recognise(head: Uint8Array): Container | OtherFile | null {
  const hex = head.reduce((start, byte) => start + HEX[byte], "");
  return SIGNATURES.find(([pattern]) => pattern.test(hex))?.[1] ?? null;
}

export function describeOther({ what, advice }: OtherFile): string {
  return advice ? `${what}, which Turnscope does not read: ${advice}` : `${what}, not a file of transcripts`;
}

/** Office documents are zip archives, known by the files inside them. */
export function recogniseOffice(names: string[]): OtherFile | null {
  if (names.some((name) => /^xl\/workbook\.(xml|bin)$/.test(name))) {
    return { what: "an Excel workbook", advice: "save it as CSV" };
  }
  if (names.includes("mimetype") && names.includes("content.xml")) {
    return { what: "an OpenDocument file", advice: "save it as CSV" };
  }
  return names.includes("[Content_Types].xml") ? { what: "an Office document" } : null;
}
