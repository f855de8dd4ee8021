import { useState } from "react";
import type { Ending } from "@/lib/client/answer-sheet";
import type { Playback } from "../player/playback";
import { entryTo, placeOf } from "./cursor";
import type { Episode } from "./episodes";
import { hasPlayed, useActivity } from "./use-activity";
import type { Desk } from "./use-desk";

export type Question = "rejection" | "unsuitable" | "skip" | "unplayed" | "guidelines" | "history" | "shift";

/** What is done to a whole chain or clip, most of it after a question. */
export interface Commands {
  /** The dialog that is open. */
  asking: Question | undefined;
  ask: (question: Question | undefined) => void;
  submit: () => void;
  /** Hands in without another question. */
  finish: (ending: Ending) => void;
  /** What stops the submission, once someone has tried. */
  unfinished: string[];
  unplayed: () => Episode[];
  rejectEpisode: () => void;
  markUnsuitable: () => void;
  setUnsuitable: (reason: string | null) => void;
}

export function useCommands(desk: Desk, playback: Playback, onFinish: (ending: Ending) => void): Commands {
  const [asking, ask] = useState<Question>();
  const [tried, setTried] = useState(false);
  const [askedUnplayed, setAskedUnplayed] = useState(false);
  const reportActivity = useActivity(desk, playback);
  const { episode, fields } = desk;
  const isSuitable = desk.answers.unsuitable === null;

  const unplayed = (): Episode[] =>
    desk.episodes.filter((each) => isSuitable && each.rejection === null && !hasPlayed(each, playback));

  function finish(ending: Ending): void {
    reportActivity();
    onFinish(ending);
  }

  function submit(): void {
    const [obstacle] = desk.obstacles();
    const clash = desk.sheet.state.clashes[0]?.change;
    setTried(obstacle !== undefined || clash !== undefined);
    if (obstacle) desk.goTo(placeOf(obstacle, fields));
    else if (clash) desk.goTo({ episodeId: clash.episodeId, field: clash.field });
    else if (askedUnplayed || unplayed().length === 0) finish({ type: "submit" });
    else {
      setAskedUnplayed(true);
      ask("unplayed");
    }
  }

  function setUnsuitable(reason: string | null): void {
    desk.sheet.change([{ type: "unsuitable", reason }]);
    desk.goTo(episode && reason === null ? entryTo(episode, fields) : { ...desk.place, field: null });
  }

  const clashing =
    desk.clashes.length > 0 ? ["A field was also changed in another tab: choose its value."] : [];
  return {
    asking,
    ask,
    submit,
    finish,
    unfinished: tried ? [...desk.obstacles().map(({ message }) => message), ...clashing] : [],
    unplayed,
    setUnsuitable,
    markUnsuitable: () => (isSuitable ? ask("unsuitable") : setUnsuitable(null)),
    rejectEpisode() {
      if (!episode || !isSuitable) return;
      if (episode.rejection !== null) desk.rejectEpisode(null);
      else if (episode.draft) ask("rejection");
      else desk.removeEpisode();
    },
  };
}
