export interface Timing {
  start: number;
  end: number;
  /** Written in a way that neither format allows, though its meaning is plain. */
  sloppy: boolean;
}

const STAMP = String.raw`-?\d{1,4}(?:: ?\d{1,3}){1,3}(?:[.,] ?\d{1,9})?`;
const ARROW = String.raw`(?:[-–—=] ?){1,4}>{1,2}|→`;
const TIMING = new RegExp(String.raw`^(?:\d+ )?(${STAMP}) ?(?:${ARROW}) ?(${STAMP})(?: .*)?$`);
/** With a bare dash or nothing between them, only full times are told from a spoken "9:00 - 10:30". */
const FULL_STAMP = String.raw`\d{1,2}:\d\d:\d\d[.,]\d{1,3}`;
const ARROWLESS = new RegExp(String.raw`^(${FULL_STAMP})[-–—> ]+(${FULL_STAMP})$`);
const PROPER = /^(?:\d+:)?[0-5]\d:[0-5]\d[.,]\d{3} --> (?:\d+:)?[0-5]\d:[0-5]\d[.,]\d{3}(?: |$)/;
const MEANT_AS_TIMING = /^\S*\d:\S* ?-->|^\S* ?--> ?\S*\d:\d|^\d+:\d\d:\d\d[.,]\d{3}(?: -|$)/;
const LONE_STAMP = new RegExp(`^${STAMP}$`);
const SBV_STAMP = String.raw`-?\d{1,4}:\d{1,2}:\d{1,2}(?:\.\d{1,9})?`;
const SBV_TIMING = new RegExp(`^(${SBV_STAMP}) ?, ?(${SBV_STAMP})$`);
const MEANT_AS_SBV_TIMING = /^\d+:\w+:[\w.]+,\S*:\S*$|^\d+:\d\d:\d\d\.\d{3},\S*$/;
const MAX_TIMING_LENGTH = 300;

function secondsOf(stamp: string): number {
  const [clock = "", decimals] = stamp.replace(/[- ]/g, "").split(/[.,]/);
  const parts = clock.split(":");
  const fraction = parts.length === 4 ? parts.pop() : decimals;
  const whole = parts.reduce((total, part) => total * 60 + Number(part), 0);
  const seconds = Math.round((whole + Number(`0.${fraction ?? 0}`)) * 1000) / 1000;
  return stamp.startsWith("-") && seconds > 0 ? -seconds : seconds;
}

function tidied(line: string): string {
  return line
    .slice(0, MAX_TIMING_LENGTH)
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Seconds from one time such as `0:01:02.50`. */
export function readStamp(stamp: string): number | undefined {
  return LONE_STAMP.test(stamp) ? secondsOf(stamp) : undefined;
}

/** As `readTiming`, for SBV's `0:00:01.000,0:00:02.000`. */
export function readSbvTiming(line: string): Timing | "broken" | undefined {
  const tidy = tidied(line);
  const [, start, end] = SBV_TIMING.exec(tidy) ?? [];
  if (start === undefined || end === undefined) return MEANT_AS_SBV_TIMING.test(tidy) ? "broken" : undefined;
  return { start: secondsOf(start), end: secondsOf(end), sloppy: false };
}

/** A cue's timing line; "broken" for a line that is meant as one but cannot be read; undefined for text. */
export function readTiming(line: string): Timing | "broken" | undefined {
  const tidy = tidied(line);
  const [, start, end] = TIMING.exec(tidy) ?? ARROWLESS.exec(tidy) ?? [];
  if (start === undefined || end === undefined) return MEANT_AS_TIMING.test(tidy) ? "broken" : undefined;
  return { start: secondsOf(start), end: secondsOf(end), sloppy: !PROPER.test(tidy) };
}
