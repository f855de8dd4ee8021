/** A waveform: the highest level in each equal slice of a clip, from 0 to `LOUDEST`. */
export interface Peaks {
  perSecond: number;
  levels: Uint8Array;
}

/** As it is stored and sent, with its levels in base64. */
export interface EncodedPeaks {
  perSecond: number;
  levels: string;
}

export const LOUDEST = 255;
/** Samples a second that a meter is fed: enough for speech. */
export const SAMPLE_RATE = 8000;

const FINEST_PER_SECOND = 100;
const MOST_LEVELS = 360_000;
/** A quiet clip is drawn at full height, but not one that is only hiss. */
const QUIETEST_FULL_HEIGHT = 0.02;

/** Takes sound a piece at a time, and keeps only its peaks. */
export class PeakMeter {
  private readonly perSecond: number;
  private readonly highest: Float32Array;

  constructor(duration: number) {
    this.perSecond = Math.min(FINEST_PER_SECOND, MOST_LEVELS / duration);
    this.highest = new Float32Array(Math.round(duration * this.perSecond));
  }

  /** `samples` run from -1 to 1, and `offset` samples of the clip come before them. */
  add(samples: Float32Array, offset: number): void {
    const { highest, perSecond } = this;
    for (let index = 0; index < samples.length; index++) {
      const slice = Math.floor(((offset + index) * perSecond) / SAMPLE_RATE);
      const level = Math.abs(samples[index] ?? 0);
      if (level > (highest[slice] ?? Infinity)) highest[slice] = level;
    }
  }

  peaks(): Peaks {
    const top = this.highest.reduce((most, level) => Math.max(most, level), QUIETEST_FULL_HEIGHT);
    const levels = Uint8Array.from(this.highest, (level) => Math.round((level / top) * LOUDEST));
    return { perSecond: this.perSecond, levels };
  }
}

/** Times are in seconds. A stretch shorter than a slice has that slice's level. */
export function loudestBetween({ perSecond, levels }: Peaks, start: number, end: number): number {
  const first = Math.max(0, Math.floor(start * perSecond));
  const last = Math.max(first, Math.floor(end * perSecond) - 1);
  let most = 0;
  for (let slice = first; slice <= last; slice++) most = Math.max(most, levels[slice] ?? 0);
  return most;
}

export function decodePeaks({ perSecond, levels }: EncodedPeaks): Peaks {
  return { perSecond, levels: Uint8Array.from(atob(levels), (character) => character.charCodeAt(0)) };
}
