import { createHash } from "node:crypto";
import { compareNames, foldKey } from "@/lib/formats/file-names";
import { type Split, SPLITS } from "./manifest";
import type { SplitOptions } from "./options";

export interface ClipToSplit {
  key: string;
  /** The others are given no split, but can still tie two clips together. */
  isReleased: boolean;
  source: string | null;
  /** Of its video, as imported and as played. */
  hashes: readonly string[];
  /** Splits that it already has, each with where that was said: `in its metadata`. */
  given: readonly { name: string; where: string }[];
}

const SPLIT_NAMES = new Map<string, Split>([
  ...["train", "training"].map((name) => [name, "train"] as const),
  ...["validation", "valid", "val", "dev"].map((name) => [name, "validation"] as const),
  ...["test", "testing"].map((name) => [name, "test"] as const),
]);

function tiesOf({ source, hashes }: ClipToSplit): string[] {
  return source === null ? [...hashes] : [...hashes, `source ${foldKey(source)}`];
}

/** Clips that share a source or their bytes, directly or through others. */
function groupsOf(clips: readonly ClipToSplit[]): ClipToSplit[][] {
  const sharing = new Map<string, ClipToSplit[]>();
  for (const clip of clips) {
    for (const tie of tiesOf(clip)) {
      const sharers = sharing.get(tie) ?? [];
      sharers.push(clip);
      sharing.set(tie, sharers);
    }
  }
  const left = new Set(clips);
  const groups: ClipToSplit[][] = [];
  for (const first of left) {
    const group = new Set([first]);
    for (const clip of group) {
      left.delete(clip);
      for (const tie of tiesOf(clip)) {
        for (const other of sharing.get(tie) ?? []) group.add(other);
        sharing.delete(tie);
      }
    }
    groups.push([...group].filter(({ isReleased }) => isReleased).sort((a, b) => compareNames(a.key, b.key)));
  }
  return groups.filter((group) => group.length > 0);
}

function whyTogether(a: ClipToSplit, b: ClipToSplit): string {
  if (a === b) return "";
  if (a.hashes.some((hash) => b.hashes.includes(hash))) return ", but they are the same video";
  if (a.source !== null && foldKey(a.source) === foldKey(b.source ?? "")) {
    return `, but both are from "${a.source}"`;
  }
  return ", but other clips tie them to one source";
}

function givenSplitOf(group: readonly ClipToSplit[]): { split?: Split; clash?: string } {
  const claims = group.flatMap((clip) =>
    clip.given.map(({ name, where }) => ({
      clip,
      split: SPLIT_NAMES.get(foldKey(name)),
      words: `"${clip.key}" has the split "${name}" ${where}`,
    })),
  );
  const unknown = claims.find(({ split }) => split === undefined);
  if (unknown) return { clash: `${unknown.words}, which is not train, validation or test.` };
  const [first] = claims;
  const other = claims.find(({ split }) => split !== first?.split);
  if (!first || !other) return { split: first?.split };
  return { clash: `${first.words} and ${other.words}${whyTogether(first.clip, other.clip)}.` };
}

/** Far larger groups go first, since the small ones can then make up the shares. The seed orders the rest. */
function inDrawingOrder(groups: readonly ClipToSplit[][], seed: number): ClipToSplit[][] {
  return groups
    .map((group) => ({
      group,
      size: Math.floor(Math.log2(group.length)),
      lot: createHash("sha256")
        .update(`${seed} ${group[0]?.key ?? ""}`)
        .digest()
        .readUIntBE(0, 6),
    }))
    .sort((a, b) => b.size - a.size || a.lot - b.lot)
    .map(({ group }) => group);
}

/** By clip key. A group with a clash is left without a split. */
export function assignSplits(
  clips: readonly ClipToSplit[],
  { seed, shares }: Pick<SplitOptions, "seed" | "shares">,
): { splits: Map<string, Split>; clashes: string[] } {
  const splits = new Map<string, Split>();
  const filled = { train: 0, validation: 0, test: 0 };
  function place(group: readonly ClipToSplit[], split: Split): void {
    for (const { key } of group) splits.set(key, split);
    filled[split] += group.length;
  }

  const clashes: string[] = [];
  const free: ClipToSplit[][] = [];
  for (const group of groupsOf(clips)) {
    const { split, clash } = givenSplitOf(group);
    if (clash) clashes.push(clash);
    else if (split) place(group, split);
    else free.push(group);
  }

  const wanted = SPLITS.filter((split) => shares[split] > 0);
  for (const [drawn, group] of inDrawingOrder(free, seed).entries()) {
    const empty = wanted.filter((split) => filled[split] === 0);
    const open = free.length - drawn <= empty.length ? empty : wanted;
    // Sainte-Laguë's rule for seats, which favours neither large shares nor small ones.
    const load = (split: Split): number => (filled[split] + group.length / 2) / shares[split];
    const lightest = open.reduce((best, split) => (load(split) < load(best) ? split : best));
    place(group, lightest);
  }
  return { splits, clashes };
}
