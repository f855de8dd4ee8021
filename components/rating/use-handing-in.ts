import { useState } from "react";
import type { Ending } from "@/lib/client/answer-sheet";
import type { Playback } from "../player/playback";
import { useActiveTime } from "../workbench/use-active-time";
import type { Rating } from "./use-rating";

export type Question = "unratable" | "skip" | "unwatched" | "guidelines";

/** What is done to a whole video, most of it after a question. */
export interface HandingIn {
  /** The dialog that is open. */
  asking: Question | undefined;
  ask: (question: Question | undefined) => void;
  submit: () => void;
  /** Hands in without another question. */
  finish: (ending: Ending) => void;
  /** What stops the submission, once someone has tried. */
  obstacle: string | undefined;
}

const CLASH = "An answer was also changed in another tab: choose which to keep.";

export function useHandingIn(
  rating: Rating,
  playback: Playback,
  onFinish: (ending: Ending) => void,
): HandingIn {
  const { annotation, assignment, answers, sheet } = rating;
  const [asking, ask] = useState<Question>();
  const [hasTried, setTried] = useState(false);
  const [wasWarned, setWarned] = useState(false);
  const isRatable = answers.unsuitable === null;
  const error = isRatable ? rating.findings.find(({ severity }) => severity === "error") : undefined;
  const obstacle = error?.message ?? (rating.clashes.length > 0 ? CLASH : undefined);
  const hasWatched = (): boolean => playback.hasPlayed({ start: 0, end: assignment.clip.duration });

  const { report } = useActiveTime(annotation.id, (spent) => {
    const activeMs = Math.round(spent.get(annotation.id) ?? 0);
    const anchorPlayed = !annotation.anchorPlayed && hasWatched();
    if (activeMs > 0 || anchorPlayed)
      sheet.report({ type: "activity", episodeId: annotation.id, activeMs, anchorPlayed });
  });

  function finish(ending: Ending): void {
    report();
    onFinish(ending);
  }

  function submit(): void {
    setTried(obstacle !== undefined);
    if (error?.field) rating.goTo(error.field);
    if (obstacle !== undefined) return;
    if (!isRatable || wasWarned || annotation.anchorPlayed || hasWatched()) finish({ type: "submit" });
    else {
      setWarned(true);
      ask("unwatched");
    }
  }

  return { asking, ask, submit, finish, obstacle: hasTried ? obstacle : undefined };
}
