import { open } from "node:fs/promises";
import { PeakMeter, type Peaks, SAMPLE_RATE } from "@/lib/formats/peaks";
import { runFfmpeg } from "./ffmpeg";
import { withTemporaryFile } from "./storage";

const SAMPLES_AT_ONCE = 2 ** 16;

async function meterFile(samplesFile: string, duration: number): Promise<Peaks> {
  const meter = new PeakMeter(duration);
  const samples = new Float32Array(SAMPLES_AT_ONCE);
  const size = samples.BYTES_PER_ELEMENT;
  const handle = await open(samplesFile);
  try {
    for (let offset = 0; ;) {
      const { bytesRead } = await handle.read(samples, 0, samples.byteLength, offset * size);
      const count = Math.floor(bytesRead / size);
      if (count === 0) return meter.peaks();
      meter.add(samples.subarray(0, count), offset);
      offset += count;
    }
  } finally {
    await handle.close();
  }
}

/** Of a video that has sound. The samples pass through a file, so that hours take no more memory than minutes. */
export function measurePeaks(file: string, duration: number): Promise<Peaks> {
  return withTemporaryFile(async (samplesFile) => {
    // Silence is put in where the sound starts late or breaks off, which keeps it in step with the picture.
    const resample = `aresample=${SAMPLE_RATE}:async=1:first_pts=0`;
    const after = [
      ...["-map", "0:a:0", "-af", resample, "-ac", "1", "-t", duration.toFixed(3)],
      ...["-f", "f32le", `file:${samplesFile}`],
    ];
    await runFfmpeg({ input: file, after, timeLimitSeconds: 120 + duration / 10 });
    return meterFile(samplesFile, duration);
  });
}
