const UNITS = ["B", "kB", "MB", "GB", "TB"];

/** `830 B`, `4.2 GB`. */
export function formatBytes(bytes: number): string {
  const rounded = Number(bytes.toPrecision(3));
  const step = Math.max(
    0,
    UNITS.findLastIndex((_, power) => rounded >= 1000 ** power),
  );
  const size = (rounded / 1000 ** step).toLocaleString("en", { maximumFractionDigits: 1 });
  return `${size} ${UNITS[step] ?? ""}`;
}
