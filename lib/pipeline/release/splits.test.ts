import fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED } from "@/testing/chains";
import { assignSplits, type ClipToSplit } from "./splits";

const USUAL = { seed: 1, shares: { train: 80, validation: 10, test: 10 } };

function clip(key: string, more: Partial<ClipToSplit> & { split?: string } = {}): ClipToSplit {
  const given = more.split ? [{ name: more.split, where: "in its metadata" }] : [];
  return { key, isReleased: true, source: null, hashes: [key], given, ...more };
}

function sizes(splits: Map<string, string>): number[] {
  return ["train", "validation", "test"].map(
    (name) => [...splits.values()].filter((split) => split === name).length,
  );
}

const hundred = Array.from({ length: 100 }, (_, n) => clip(`c${n}`));

test("clips with one source or the same bytes are never parted, whatever order they come in", () => {
  const ties = fc.array(fc.tuple(fc.option(fc.nat(12)), fc.nat(60)), { maxLength: 30 });
  fc.assert(
    fc.property(ties, fc.nat(), (all, seed) => {
      const clips = all.map(([film, bytes], n) =>
        clip(`c${n}`, { source: film === null ? null : `film ${film}`, hashes: [String(bytes)] }),
      );
      const { splits } = assignSplits(clips, { ...USUAL, seed });
      expect(splits.size).toBe(clips.length);
      const parted = clips.flatMap((a) =>
        clips.filter(
          (b) =>
            ((a.source !== null && a.source === b.source) || a.hashes[0] === b.hashes[0]) &&
            splits.get(a.key) !== splits.get(b.key),
        ),
      );
      expect(parted).toEqual([]);
      expect(assignSplits(clips.toReversed(), { ...USUAL, seed }).splits).toEqual(splits);
    }),
    SEEDED,
  );
});

test("the shares are met, the seed decides who goes where, and three clips fill three splits", () => {
  const { splits } = assignSplits(hundred, USUAL);
  expect(sizes(splits)).toEqual([80, 10, 10]);
  expect(assignSplits(hundred, { ...USUAL, seed: 2 }).splits).not.toEqual(splits);
  expect(
    sizes(assignSplits(hundred, { seed: 1, shares: { train: 30, validation: 0, test: 70 } }).splits),
  ).toEqual([30, 0, 70]);
  expect(sizes(assignSplits(hundred.slice(0, 3), USUAL).splits)).toEqual([1, 1, 1]);

  const oneLongFilm = hundred.map((each, n) => (n < 60 ? { ...each, source: "Film" } : each));
  expect(sizes(assignSplits(oneLongFilm, USUAL).splits)).toEqual([80, 10, 10]);
});

test("a given split takes its whole source along, even through a clip that is not released", () => {
  const { splits, clashes } = assignSplits(
    [
      clip("a", { source: "Film", split: " Dev" }),
      clip("link", { source: "film ", hashes: ["b"], isReleased: false }),
      clip("b"),
      ...hundred.slice(2),
    ],
    USUAL,
  );
  expect([splits.get("a"), splits.get("b"), splits.get("link"), clashes]).toEqual([
    "validation",
    "validation",
    undefined,
    [],
  ]);
  expect(sizes(splits)).toEqual([80, 10, 10]);
});

test("given splits that cannot be honoured are named", () => {
  const clips = [
    clip("a", { source: "Film", split: "train" }),
    clip("b", { source: "Film", split: "test" }),
    clip("c", { split: "holdout" }),
  ];
  expect(assignSplits(clips, USUAL).clashes).toEqual([
    '"a" has the split "train" in its metadata and "b" has the split "test" in its metadata, but both are from "Film".',
    '"c" has the split "holdout" in its metadata, which is not train, validation or test.',
  ]);
});
