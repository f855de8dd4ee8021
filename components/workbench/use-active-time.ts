import { useCallback, useEffect, useEffectEvent, useState } from "react";
import { ActiveTime } from "@/lib/client/active-time";

const REPORT_EVERY_MS = 30_000;
const SIGNS_OF_WORK = ["keydown", "pointerdown", "pointermove", "wheel"];

interface Timer {
  /** Reports now. */
  report: () => void;
  /** For a sign of work other than the keyboard and the pointer. */
  noteWork: () => void;
}

/** Counts the time of work on an episode. `onSpent` gets milliseconds by episode, now and then and at the end. */
export function useActiveTime(
  episodeId: string | undefined,
  onSpent: (spent: Map<string, number>) => void,
): Timer {
  const [time] = useState(() => new ActiveTime());
  const report = (): void => onSpent(time.take());
  const noteWork = useCallback(
    () => time.signOfWork(document.hidden ? undefined : episodeId, performance.now()),
    [time, episodeId],
  );

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    noteWork();
    for (const type of SIGNS_OF_WORK)
      window.addEventListener(type, noteWork, { signal, capture: true, passive: true });
    window.addEventListener("blur", () => time.signOfWork(undefined, performance.now()), { signal });
    return () => listening.abort();
  }, [time, noteWork]);

  const reportNow = useEffectEvent(report);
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

  return { report, noteWork };
}
