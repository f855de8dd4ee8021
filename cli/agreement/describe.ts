import { counted } from "@/lib/formats/count";
import type { Estimate } from "@/lib/stats/bootstrap";
import { REASONS } from "@/lib/stats/statistic";
import type { Scale } from "./labels";
import type { Figures, PairFigures } from "./measure";
import type { Rating } from "./read-ratings";

function decimal(value: number | null): string {
  return value === null ? "undefined" : value.toFixed(3).replace(/^-(?=0\.000)/, "");
}

function withInterval({ value, interval, reason }: Estimate): string {
  if (reason) return `undefined: ${REASONS[reason]}`;
  return interval ? `${decimal(value)}, 95% interval ${interval.map(decimal).join(" to ")}` : decimal(value);
}

function aligned(rows: readonly string[][]): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

function pairTable(pairs: readonly PairFigures[]): string[] {
  const weighted = pairs.some((pair) => pair.kappa_linear !== null);
  const rows = pairs.map(({ raters, n, kappa, kappa_linear, kappa_quadratic }) => [
    raters.join(" and ").replace(/\s/g, " "),
    String(n),
    ...(weighted ? [kappa, kappa_linear, kappa_quadratic] : [kappa]).map(decimal),
  ]);
  return aligned([["Raters", "n", "Cohen's κ", ...(weighted ? ["linear", "quadratic"] : [])], ...rows]);
}

export function describe(ratings: readonly Rating[], level: Scale["level"], figures: Figures): string[] {
  const { ratedOnce, alpha, fleiss, raw, pairs } = figures;
  const count = (noun: "item" | "rater"): string =>
    counted(new Set(ratings.map((each) => each[noun])).size, noun);
  const over =
    fleiss.items > 0 ? `, over ${counted(fleiss.items, "item")} with ${fleiss.ratingsEach} ratings` : "";
  return [
    `${counted(ratings.length, "rating")} of ${count("item")} by ${count("rater")}.`,
    ...(ratedOnce > 0 ? [`Left out: ${counted(ratedOnce, "item")} with only one rating.`] : []),
    "",
    ...aligned([
      [`Krippendorff's α (${level === "set" ? "MASI" : level})`, withInterval(alpha)],
      ["Fleiss' κ", `${decimal(fleiss.value)}${over}`],
      ["Raw agreement", decimal(raw)],
    ]),
    ...(pairs.length > 0 ? ["", ...pairTable(pairs)] : []),
  ];
}
