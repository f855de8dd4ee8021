import { useEffect } from "react";
import type { Playback } from "../player/playback";
import type { Episode } from "./episodes";
import { useActiveTime } from "./use-active-time";
import type { Desk } from "./use-desk";

export function hasPlayed(episode: Episode, playback: Playback): boolean {
  return (
    episode.anchorPlayed || (episode.summary.span !== undefined && playback.hasPlayed(episode.summary.span))
  );
}

/** Records the active time on each chain, and whose anchor was played. Returns the function that reports it now. */
export function useActivity(desk: Desk, playback: Playback): () => void {
  const { report, noteWork } = useActiveTime(desk.episode?.id, (spent) => {
    for (const episode of desk.episodes) {
      const activeMs = Math.round(spent.get(episode.id) ?? 0);
      const anchorPlayed = !episode.anchorPlayed && hasPlayed(episode, playback);
      if (activeMs > 0 || anchorPlayed)
        desk.sheet.report({ type: "activity", episodeId: episode.id, activeMs, anchorPlayed });
    }
  });
  // A loop plays on whether or not anyone watches.
  useEffect(
    () => playback.subscribe(() => playback.state.playing && !playback.state.looping && noteWork()),
    [playback, noteWork],
  );
  return report;
}
