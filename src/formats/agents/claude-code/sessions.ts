import { group } from "d3-array";
import { wordOf } from "../../entries.ts";
import { type Fields, fieldsOf, isObject } from "../../fields.ts";
import type { Assembled, Piece, Report } from "../../format.ts";
import { isSaid } from "./line.ts";
import { isSidechain } from "./sub-agents.ts";

/** What one file holds of one session. */
interface Part {
  pieces: Piece[];
  lines: Fields[];
  /** The main agent's messages, by uuid. */
  said: Map<unknown, Fields>;
}

/** A conversation is a session, the sessions that resume it, and the files of their sub-agents. */
export function assembleSessions(pieces: Piece[], report: Report): Assembled[] {
  const parts = [...group(pieces, ({ file }) => file).values()].flatMap((own) => partsOf(own, report));
  const chains = resumedChains(parts.filter(({ said }) => said.size > 0));
  const hosts = new Map<unknown, Part[]>();
  for (const chain of chains)
    for (const { lines } of chain) for (const line of lines) hosts.set(line.session_id, chain);
  hosts.delete(undefined);
  for (const part of parts.filter(({ said }) => said.size === 0)) {
    const spoken = part.lines.find((line) => isSaid(line) || wordOf(line.type) === "result");
    const host = spoken && isSidechain(spoken) && hosts.get(spoken.session_id);
    if (host) host.push(part);
    else if (spoken) chains.push([part]);
    else if (part.pieces[0]) report("warning", part.pieces[0], "a Claude Code session with no messages was left out");
  }
  return chains.map((chain) => {
    const own = chain.flatMap((part) => part.pieces);
    return { record: { lines: own.map(({ value }) => value) }, pieces: own };
  });
}

/** A file can hold several sessions. One whose first line follows on from another's is the same, resumed. */
function partsOf(pieces: Piece[], report: Report): Part[] {
  const bySession = new Map<unknown, Part>();
  const byLine = new Map<unknown, Part>();
  let part: Part = { pieces: [], lines: [], said: new Map() };
  const parts = [part];
  for (const piece of pieces) {
    const line = fieldsOf(piece.value);
    if (isSaid(line) && !(isObject(line.message) && "content" in fieldsOf(line.message))) {
      report("skipped", piece, `a Claude Code ${wordOf(line.type)} line has no "message" with "content"`);
      continue;
    }
    const known = bySession.get(line.session_id) ?? byLine.get(line.parent_uuid);
    if (known) part = known;
    else if (line.session_id && bySession.size > 0 && (line.uuid || isSaid(line) || line.subtype)) {
      part = { pieces: [], lines: [], said: new Map() };
      parts.push(part);
    }
    // Bookkeeping can name the new session before the lines that it copied from the old one.
    if (line.session_id && (line.uuid || isSaid(line) || line.subtype)) bySession.set(line.session_id, part);
    if (line.uuid) byLine.set(line.uuid, part);
    if (isSaid(line) && !isSidechain(line)) part.said.set(line.uuid ?? line, line);
    part.pieces.push(piece);
    part.lines.push(line);
  }
  return parts;
}

/** A part resumes another when it goes on from that one's last message. Two that diverge stay two. */
function resumedChains(parts: Part[]): Part[][] {
  const lastOf = new Map(parts.map((part) => [part, [...part.said.keys()].at(-1)]));
  const endingAt = group(parts, (part) => lastOf.get(part));
  const previous = new Map<Part, Part>();
  for (const part of parts) {
    for (const { parent_uuid: uuid } of part.lines.toReversed()) {
      const candidates = endingAt.get(uuid) ?? [];
      const earlier = candidates.at(-1);
      if (!earlier || earlier.said.has(lastOf.get(part)) || !agreeOn(uuid, earlier, part)) continue;
      candidates.pop();
      previous.set(part, earlier);
      break;
    }
  }
  const resumed = new Set(previous.values());
  const placed = new Set<Part>();
  // Parts that link in a circle have no last one, so all are tried after those that are last.
  return [...parts.filter((part) => !resumed.has(part)), ...resumed].flatMap((last) => {
    const chain: Part[] = [];
    for (let part: Part | undefined = last; part && !placed.has(part); part = previous.get(part)) {
      placed.add(part);
      chain.push(part);
    }
    return chain.length > 0 ? [chain.reverse()] : [];
  });
}

/** Scripts that write this format number their lines alike, so a shared uuid alone proves nothing. */
function agreeOn(uuid: unknown, earlier: Part, later: Part): boolean {
  const content = ({ said }: Part): string => JSON.stringify(fieldsOf(said.get(uuid)?.message).content);
  return !later.said.has(uuid) || content(earlier) === content(later);
}
