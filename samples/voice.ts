import { execFileSync } from "node:child_process";
import { FRAME_RATE, type Delivery, type Line, type Scene } from "./scene";

/** What espeak-ng writes: mono, 16 bits, after a plain WAV header. */
export const SAMPLE_RATE = 22_050;
const WAV_HEADER_BYTES = 44;
const SILENCE = 0.004;

/** Pitch is added to the character's own, speed multiplies it, and gain is the line's peak level. */
const DELIVERIES: Record<Delivery, { pitch: number; speed: number; gain: number }> = {
  plain: { pitch: 0, speed: 1, gain: 0.6 },
  warm: { pitch: 5, speed: 0.96, gain: 0.6 },
  excited: { pitch: 20, speed: 1.1, gain: 0.85 },
  forced: { pitch: 32, speed: 1.06, gain: 0.85 },
  flat: { pitch: -12, speed: 0.95, gain: 0.42 },
  heated: { pitch: 12, speed: 1.08, gain: 0.9 },
  low: { pitch: -14, speed: 0.82, gain: 0.34 },
  hushed: { pitch: 8, speed: 1.04, gain: 0.3 },
};

export interface Speech {
  line: Line;
  end: number;
  /** Scaled to peak at 1. */
  samples: Float32Array;
}

function speak(line: Line): Speech {
  const { voice } = line.speaker;
  const delivery = DELIVERIES[line.delivery];
  const pitch = String(Math.min(99, voice.pitch + delivery.pitch));
  const speed = String(Math.round(voice.speed * delivery.speed));
  const wav = execFileSync("espeak-ng", [
    "-v",
    voice.name,
    "-p",
    pitch,
    "-s",
    speed,
    "-a",
    "70",
    "--stdout",
    line.text,
  ]);
  const raw = Float32Array.from({ length: (wav.length - WAV_HEADER_BYTES) / 2 }, (_, index) =>
    wav.readInt16LE(WAV_HEADER_BYTES + index * 2),
  );
  const peak = raw.reduce((highest, sample) => Math.max(highest, Math.abs(sample)), 1);
  const audible = (sample: number): boolean => Math.abs(sample) > peak * SILENCE;
  const samples = raw
    .slice(raw.findIndex(audible), raw.findLastIndex(audible) + 1)
    .map((sample) => sample / peak);
  return { line, end: line.at + samples.length / SAMPLE_RATE, samples };
}

/** Voices every line, and refuses a script in which one runs into the next. */
export function speakScene(scene: Scene): Speech[] {
  const speeches = scene.lines.map(speak);
  for (const [index, { line, end }] of speeches.entries()) {
    const limit = scene.lines[index + 1]?.at ?? scene.duration;
    if (end > limit)
      throw new Error(`${scene.id}: "${line.text}" ends at ${end.toFixed(1)} s, past ${limit} s.`);
  }
  return speeches;
}

/** From 0 to 1, over the frame that starts at `time`. */
export function loudnessAt({ line, samples }: Speech, time: number): number {
  const start = Math.round((time - line.at) * SAMPLE_RATE);
  const length = SAMPLE_RATE / FRAME_RATE;
  const energy = samples.subarray(start, start + length).reduce((sum, sample) => sum + sample ** 2, 0);
  return Math.min(1, Math.sqrt(energy / length) * 4.5);
}

export function mixSoundtrack(speeches: Speech[], duration: number): Float32Array {
  const track = new Float32Array(Math.round(duration * SAMPLE_RATE));
  for (const { line, samples } of speeches) {
    const { gain } = DELIVERIES[line.delivery];
    track.set(
      samples.map((sample) => sample * gain),
      Math.round(line.at * SAMPLE_RATE),
    );
  }
  return track;
}
