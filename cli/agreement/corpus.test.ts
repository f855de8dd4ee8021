import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import type { Scale } from "./labels";
import { measure } from "./measure";
import { readRatings } from "./read-ratings";

interface Result {
  metric: string;
  value: number;
  distance?: string;
  weights?: keyof typeof KAPPAS;
  raters?: string[];
  shared_items?: number;
  items_used?: number;
}

const KAPPAS = { unweighted: "kappa", linear: "kappa_linear", quadratic: "kappa_quadratic" } as const;
const LEVELS: Record<string, Scale["level"]> = {
  nominal: "nominal",
  ordinal: "ordinal",
  interval: "interval",
  "masi (weights 1, 2/3, 1/3, 0 as in Passonneau 2006)": "set",
  "nominal (exact set match)": "nominal",
};

const corpus = process.env.UNDERTONE_CORPUS;
const load = (file: string) => readFileSync(path.join(corpus!, "agreement", file));

if (corpus) {
  const cases: { file: string; rows: number; scale?: number[]; results: Result[] }[] = JSON.parse(
    load("expected.json").toString(),
  ).cases;

  test.each(cases)("$file gives the reference libraries' figures", ({ file, rows, scale, results }) => {
    const figuresAt = (level: Scale["level"]) => {
      const { ratings, problems } = readRatings(load(file), { level, order: scale?.map(String) });
      expect([ratings.length, problems]).toEqual([rows, []]);
      return measure(ratings, level);
    };
    const nominal = figuresAt("nominal");

    for (const { metric, value, distance, weights, raters, shared_items, items_used } of results) {
      const close = expect.closeTo(value, 8);
      if (metric === "fleiss_kappa") {
        expect(nominal.fleiss).toMatchObject({ value: close, items: items_used });
      } else if (metric === "cohen_kappa") {
        const pair = nominal.pairs.find((each) => each.raters.join() === raters!.join());
        expect(pair).toMatchObject({ n: shared_items, [KAPPAS[weights!]]: close });
      } else if (!/jaccard|nltk/.test(distance!)) {
        const { alpha } = LEVELS[distance!] === "nominal" ? nominal : figuresAt(LEVELS[distance!]);
        expect(alpha.value).toEqual(close);
        expect(alpha.interval![0]).toBeLessThan(value);
        expect(alpha.interval![1]).toBeGreaterThan(value);
      }
    }
  });
} else {
  test.skip("tables with known agreement (UNDERTONE_CORPUS is not set)");
}
