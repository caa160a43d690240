import type { RowBlock } from "../query/table/table-row.ts";

const names = new WeakMap<RowBlock, string>();

/** Names a block by the conversations in it, since an import or a watched file may put others in its place. */
export function nameOfBlock(block: RowBlock): string {
  let name = names.get(block);
  if (name === undefined) {
    let hash = 0;
    for (let at = 0; at < block.digests.count; at++) {
      for (const letter of block.columns.key(at)) hash = (hash * 31 + letter.charCodeAt(0)) % 2 ** 44;
    }
    name = [block.dataset, block.index, block.digests.count, hash].join();
    names.set(block, name);
  }
  return name;
}
