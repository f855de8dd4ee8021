import { useEffect, useState } from "react";
import { apiUrl } from "@/lib/client/api";
import { decodePeaks, PeakMeter, type Peaks, SAMPLE_RATE } from "@/lib/formats/peaks";
import type { ClipView } from "@/lib/pipeline/clip";
import type { Outline } from "@/lib/pipeline/outline";
import type { Playback } from "../playback";

/** The waveform, or why there is none. */
export type Sound = { peaks: Peaks } | { absence: string };

type Source = Pick<ClipView, "id" | "videoUrl" | "duration">;

/** A browser holds the whole file, and all of its sound, in memory to decode it. */
const SMALL = { bytes: 50 * 2 ** 20, seconds: 5 * 60 };
/** The clip's own first frame goes first. */
const START_AFTER_MS = 200;
const RETRY_AFTER_MS = 10_000;

async function fetched(url: string, signal: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal, priority: "low" });
  if (!response.ok) throw new Error(`${url} answered with status ${response.status}.`);
  return response;
}

/** Undefined where this browser cannot decode the sound. */
async function measureHere({ videoUrl, duration }: Source, signal: AbortSignal): Promise<Peaks | undefined> {
  const file = await (await fetched(videoUrl, signal)).arrayBuffer();
  const sound = await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(file).catch(() => undefined);
  if (!sound) return undefined;
  const meter = new PeakMeter(duration);
  for (let channel = 0; channel < sound.numberOfChannels; channel++)
    meter.add(sound.getChannelData(channel), 0);
  return meter.peaks();
}

async function loadSound(clip: Source, playback: Playback, signal: AbortSignal): Promise<Sound> {
  const outline = (await (await fetched(apiUrl(`/items/${clip.id}/outline`), signal)).json()) as Outline;
  if (outline.frameRate !== null) playback.setFrameRate(outline.frameRate);
  if (outline.peaks) return { peaks: decodePeaks(outline.peaks) };
  if (outline.failure === null) return { absence: "No sound" };
  const isSmall = outline.bytes <= SMALL.bytes && clip.duration <= SMALL.seconds;
  const peaks = isSmall ? await measureHere(clip, signal) : undefined;
  return peaks ? { peaks } : { absence: `No waveform: ${outline.failure}` };
}

/** Undefined while it loads. It also gives the player the clip's frame rate. */
export function useSound({ id, videoUrl, duration }: Source, playback: Playback): Sound | undefined {
  const [sound, setSound] = useState<Sound>();
  useEffect(() => {
    const loading = new AbortController();
    let timer = setTimeout(load, START_AFTER_MS);
    function load(): void {
      loadSound({ id, videoUrl, duration }, playback, loading.signal).then(setSound, () => {
        if (loading.signal.aborted) return;
        setSound({ absence: "The waveform did not load. Trying again…" });
        timer = setTimeout(load, RETRY_AFTER_MS);
      });
    }
    return () => {
      clearTimeout(timer);
      loading.abort();
    };
  }, [id, videoUrl, duration, playback]);
  return sound;
}
