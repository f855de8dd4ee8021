import { readStamp } from "./timing";
import type { XmlElement } from "./xml";

const OFFSET = /^(-?\d{1,20}(?:\.\d{1,20})?)(h|ms|m|s|f|t)?$/;
const WITH_FRAMES = /^(\d{1,4}:\d\d:\d\d)[:;](\d{1,3})(?:\.\d+)?$/;

/** Reads time expressions at the document's frame and tick rates (TTML 1, section 10.3.1). NaN for anything else. */
export function timeReaderOf({ attributes }: XmlElement): (expression: string) => number {
  const [numerator = 1, denominator = 1] = attributes.frameRateMultiplier?.match(/\d+/g)?.map(Number) ?? [];
  const frameRate = ((Number(attributes.frameRate) || 30) * numerator) / denominator;
  const subFrames = Number(attributes.subFrameRate) || 1;
  const tickRate = Number(attributes.tickRate) || (attributes.frameRate ? frameRate * subFrames : 1);
  const units: Record<string, number> = {
    h: 3600,
    m: 60,
    s: 1,
    ms: 0.001,
    f: 1 / frameRate,
    t: 1 / tickRate,
  };

  return (expression) => {
    const written = expression.trim();
    const [, count, unit = "s"] = OFFSET.exec(written) ?? [];
    if (count !== undefined) return Number(count) * (units[unit] ?? NaN);
    const [, clock = written, frames = 0] = WITH_FRAMES.exec(written) ?? [];
    return (readStamp(clock) ?? NaN) + Number(frames) / frameRate;
  };
}
