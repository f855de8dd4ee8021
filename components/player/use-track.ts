import { useState } from "react";
import type { TrackView } from "@/lib/pipeline/clip";
import type { Shortcut } from "../ui/shortcuts";

/** The language chosen on one clip is chosen on the next too, where it has it. */
const preferred: { language?: string } = {};

export interface TrackChoice {
  tracks: readonly TrackView[];
  track: TrackView | undefined;
  choose: (language: string) => void;
  shortcut: Shortcut;
}

export function useTrack(tracks: readonly TrackView[]): TrackChoice {
  const [language, setLanguage] = useState(preferred.language);
  const track = tracks.find((each) => each.language === language) ?? tracks[0];

  function choose(chosen: string): void {
    Object.assign(preferred, { language: chosen });
    setLanguage(chosen);
  }

  function cycle(): void {
    const next = track && tracks[(tracks.indexOf(track) + 1) % tracks.length];
    if (next) choose(next.language);
  }

  return {
    tracks,
    track,
    choose,
    shortcut: { keys: ["v"], shown: "V", does: "The next subtitle track", run: cycle },
  };
}
