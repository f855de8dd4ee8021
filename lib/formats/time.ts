/** `1:05`, or `1:05.4` with one decimal. Minutes run past 59, so that a time always reads the same way. */
export function formatTime(seconds: number, decimals: 0 | 1 = 0): string {
  const scale = 10 ** decimals;
  const ticks = decimals === 0 ? Math.floor(Math.abs(seconds)) : Math.round(Math.abs(seconds) * scale);
  const minutes = Math.floor(ticks / (60 * scale));
  const rest = ((ticks % (60 * scale)) / scale).toFixed(decimals);
  return `${seconds < 0 ? "-" : ""}${minutes}:${rest.padStart(decimals === 0 ? 2 : 4, "0")}`;
}

const CLOCK = /^(-)?(?:(?:(\d+):)?(\d+):)?(\d+(?:[.,]\d+)?)\s*s?$/i;

/** Seconds from `12.4`, `12,4`, `12.4s`, `m:ss` or `h:mm:ss`; undefined for anything else. */
export function parseTime(text: string): number | undefined {
  const match = CLOCK.exec(text.normalize("NFKC").trim());
  if (!match) return undefined;
  const [, minus, hours, minutes, rest = ""] = match;
  const seconds = Number(rest.replace(",", "."));
  if (minutes !== undefined && seconds >= 60) return undefined;
  if (hours !== undefined && Number(minutes) >= 60) return undefined;
  const total = Number(hours ?? 0) * 3600 + Number(minutes ?? 0) * 60 + seconds;
  return Number.isFinite(total) ? (Math.round(total * 1000) / 1000) * (minus ? -1 : 1) : undefined;
}
