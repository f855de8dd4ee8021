import { runFfmpeg } from "./ffmpeg";

/** A slice is silent where no sample of any channel reaches this, in dB below full scale. */
const SILENT_BELOW_DB = -50;
const SAMPLE_RATE = 48_000;
const SLICES_A_SECOND = 50;
const PEAK = "lavfi.astats.Overall.Peak_level";

/** Of a video that has sound: the share of its length that is silent. Where the track starts late or ends early, it is. */
export async function measureSilence(file: string, duration: number, signal?: AbortSignal): Promise<number> {
  const filters = [
    `aresample=${SAMPLE_RATE}:async=1:first_pts=0`,
    `atrim=end=${duration.toFixed(3)}`,
    `asetnsamples=n=${SAMPLE_RATE / SLICES_A_SECOND}`,
    "astats=metadata=1:reset=1:measure_perchannel=none:measure_overall=Peak_level",
    `ametadata=mode=print:key=${PEAK}:file=-`,
  ];
  const after = ["-map", "0:a:0", "-af", filters.join(","), "-f", "null", "-"];
  const output = await runFfmpeg({ input: file, after, timeLimitSeconds: 120 + duration, signal });
  // The peak of pure silence is "-inf", which is no number, and so is not loud.
  const loud = output
    .toString()
    .split("\n")
    .filter((line) => line.startsWith(PEAK) && Number(line.slice(PEAK.length + 1)) >= SILENT_BELOW_DB);
  const slices = Math.ceil(duration * SLICES_A_SECOND);
  return Math.max(0, slices - loud.length) / slices;
}
