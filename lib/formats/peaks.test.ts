import { expect, test } from "vitest";
import { LOUDEST, loudestBetween, PeakMeter, SAMPLE_RATE } from "./peaks";

test("four hours take a bounded number of levels, and one click in them still shows", () => {
  const meter = new PeakMeter(4 * 3600);
  meter.add(Float32Array.of(-0.3), 10_000.5 * SAMPLE_RATE);
  const peaks = meter.peaks();
  expect(peaks.levels).toHaveLength(360_000);
  expect(loudestBetween(peaks, 10_000, 10_001)).toBe(LOUDEST);
  expect(loudestBetween(peaks, 10_000.5, 10_000.501)).toBe(LOUDEST);
  expect(loudestBetween(peaks, 0, 10_000)).toBe(0);
});

test("hiss is not drawn at full height, and sound after the clip's end is left out", () => {
  const meter = new PeakMeter(1);
  meter.add(new Float32Array(SAMPLE_RATE).fill(0.0004), 0);
  meter.add(Float32Array.of(1), 2 * SAMPLE_RATE);
  expect(new Set(meter.peaks().levels)).toEqual(new Set([5]));
});
