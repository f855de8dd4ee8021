import { useEffect } from "react";
import type { ClipView } from "@/lib/pipeline/clip";
import { Playback } from "./playback";

const playbacks = new Map<string, Playback>();

/** One for each clip, so that the video that was fetched ahead is the one that is shown. */
export function playbackOf(clip: ClipView): Playback {
  const playback = playbacks.get(clip.id) ?? new Playback(clip);
  playbacks.set(clip.id, playback);
  return playback;
}

/** Keeps a clip's video loaded for as long as this is rendered, shown or not. */
export function HeldVideo({ clip }: { clip: ClipView }): null {
  const playback = playbackOf(clip);
  useEffect(() => {
    playback.load();
    return () => playback.dispose();
  }, [playback]);
  return null;
}
