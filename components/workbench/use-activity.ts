import { useEffect, useEffectEvent, useState } from "react";
import { ActiveTime } from "@/lib/client/active-time";
import type { Playback } from "../player/playback";
import type { Episode } from "./episodes";
import type { Desk } from "./use-desk";

const REPORT_EVERY_MS = 30_000;
const SIGNS_OF_WORK = ["keydown", "pointerdown", "pointermove", "wheel"];

export function hasPlayed(episode: Episode, playback: Playback): boolean {
  return (
    episode.anchorPlayed || (episode.summary.span !== undefined && playback.hasPlayed(episode.summary.span))
  );
}

/** Records the active time on each chain, and whose anchor was played. Returns the function that reports it now. */
export function useActivity(desk: Desk, playback: Playback): () => void {
  const [time] = useState(() => new ActiveTime());
  const episodeId = desk.episode?.id;

  function report(): void {
    const spent = time.take();
    for (const episode of desk.episodes) {
      const activeMs = Math.round(spent.get(episode.id) ?? 0);
      const anchorPlayed = !episode.anchorPlayed && hasPlayed(episode, playback);
      if (activeMs > 0 || anchorPlayed)
        desk.sheet.report({ type: "activity", episodeId: episode.id, activeMs, anchorPlayed });
    }
  }

  const reportNow = useEffectEvent(report);
  useEffect(() => {
    const work = (): void => time.signOfWork(document.hidden ? undefined : episodeId, performance.now());
    const rest = (): void => time.signOfWork(undefined, performance.now());
    work();
    for (const type of SIGNS_OF_WORK) window.addEventListener(type, work, { capture: true, passive: true });
    window.addEventListener("blur", rest);
    // A loop plays on whether or not anyone watches.
    const unsubscribe = playback.subscribe(() => playback.state.playing && !playback.state.looping && work());
    return () => {
      for (const type of SIGNS_OF_WORK) window.removeEventListener(type, work, { capture: true });
      window.removeEventListener("blur", rest);
      unsubscribe();
    };
  }, [time, episodeId, playback]);

  useEffect(() => {
    const listener = (): void => reportNow();
    const timer = setInterval(listener, REPORT_EVERY_MS);
    document.addEventListener("visibilitychange", listener);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", listener);
      listener();
    };
  }, []);

  return report;
}
