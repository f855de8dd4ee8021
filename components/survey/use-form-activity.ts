import { useEffect, useEffectEvent, useState } from "react";
import { ActiveTime } from "@/lib/client/active-time";
import type { AnswerSheet } from "@/lib/client/answer-sheet";
import { useConduct } from "./use-conduct";

const REPORT_EVERY_MS = 15_000;
/** Dictation presses no key, and reading on a phone only scrolls. */
const SIGNS_OF_WORK = ["keydown", "input", "pointerdown", "pointermove", "scroll"];

/** Reports the time at work on a form, and how its text came in. Returns the function that does so now. */
export function useFormActivity(sheet: AnswerSheet, episodeId: string): () => void {
  const [time] = useState(() => new ActiveTime());
  const takeConduct = useConduct();

  function report(): void {
    const activeMs = Math.round(time.take().get(episodeId) ?? 0);
    const conduct = takeConduct();
    if (activeMs > 0 || conduct.pasted > 0)
      sheet.report({ type: "activity", episodeId, activeMs, anchorPlayed: false, conduct });
  }

  const reportNow = useEffectEvent(report);
  useEffect(() => {
    const watching = new AbortController();
    const listening = { signal: watching.signal, capture: true, passive: true };
    const work = (): void => time.signOfWork(document.hidden ? undefined : episodeId, performance.now());
    work();
    for (const type of SIGNS_OF_WORK) window.addEventListener(type, work, listening);
    document.addEventListener("visibilitychange", () => reportNow(), listening);
    // A tab that is closed may get no last report out, so what is known of a text goes as soon as it is known.
    function reportText({ type, target, inputType }: Event & { inputType?: string }): void {
      const isDue = type === "focusout" || inputType?.startsWith("insertFrom");
      if (isDue && target instanceof HTMLTextAreaElement) reportNow();
    }
    for (const type of ["input", "focusout"]) window.addEventListener(type, reportText, listening);
    const timer = setInterval(() => reportNow(), REPORT_EVERY_MS);
    return () => {
      watching.abort();
      clearInterval(timer);
      reportNow();
    };
  }, [time, episodeId]);

  return report;
}
