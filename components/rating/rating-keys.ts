import type { Playback } from "../player/playback";
import { playbackShortcuts } from "../player/playback-shortcuts";
import type { Shortcut } from "../ui/shortcuts";
import { optionsFor } from "./moves";
import type { HandingIn } from "./use-handing-in";
import type { Marking } from "./use-marking";
import type { Rating } from "./use-rating";

/** In the order of the keyboard's top row. */
export const OPTION_KEYS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0"];

/** These videos last a few seconds. */
const SEEK_STEP_SECONDS = 0.5;
const SHARED_PLAYER_KEYS = ["space", "shift+arrowleft", "<", "+"];

export function answerKeys(rating: Rating, handingIn: HandingIn): Shortcut[] {
  const { field, values } = rating;

  function choose(key: string): void {
    const option = field && optionsFor(rating, field, values)[OPTION_KEYS.indexOf(key)];
    if (field && option) rating.choose(field, option.id);
  }

  return [
    { keys: OPTION_KEYS, shown: "1–9", does: "Answer, and move on", hint: "answer", run: choose },
    {
      keys: ["enter"],
      shown: "Enter",
      does: "Go to what is unanswered; at the end, submit",
      hint: "next, submit",
      run: field ? rating.moveOn : handingIn.submit,
    },
    {
      keys: ["arrowup", "arrowdown"],
      shown: "↑ ↓",
      does: "Previous or next question",
      repeats: true,
      run: (key) => rating.step(key === "arrowup" ? -1 : 1),
    },
    {
      keys: ["backspace"],
      shown: "Backspace",
      does: "Take the answer back",
      run: () => field && rating.keep(field, undefined),
    },
    { keys: ["mod+z", "z"], shown: "Z, Ctrl Z", does: "Undo", hint: "undo", run: rating.undo },
    { keys: ["mod+shift+z", "shift+z", "mod+y"], shown: "Shift Z", does: "Redo", run: rating.redo },
  ];
}

export function rangeKeys(rating: Rating, marking: Marking, playback: Playback): Shortcut[] {
  const { ranges } = rating;
  return [
    { keys: ["w"], shown: "W", does: "The whole video", hint: "whole video", run: marking.markWhole },
    {
      keys: ["i", "o"],
      shown: "I, then O",
      does: "From here to there",
      hint: "time range",
      run: (key) => (key === "i" ? marking.begin() : marking.end()),
    },
    { keys: ["escape"], shown: "Esc", does: "Drop a range that is begun", run: marking.cancel },
    {
      keys: ["e"],
      shown: "E",
      does: "The range that you marked last",
      hint: "same range",
      run: () => marking.markAgain?.(),
    },
    {
      keys: ["x"],
      shown: "X",
      does: "Remove the question's ranges",
      run: () => rating.replaceRanges(ranges),
    },
    {
      keys: ["r"],
      shown: "R",
      does: "Play its ranges, or from the start",
      hint: "replay",
      run: () => (ranges.length > 0 ? playback.playStretches(...ranges) : playFromStart(playback)),
    },
  ];
}

export function playFromStart(playback: Playback): void {
  playback.seek(0);
  if (!playback.state.playing) playback.toggle();
}

export function playerKeys(playback: Playback): Shortcut[] {
  return [
    ...playbackShortcuts(playback, undefined).filter(({ keys }) =>
      SHARED_PLAYER_KEYS.some((key) => keys.includes(key)),
    ),
    {
      keys: ["arrowleft", "arrowright"],
      shown: "← →",
      does: "Back or on by half a second",
      repeats: true,
      run: (key) => playback.seek(playback.state.time + (key === "arrowleft" ? -1 : 1) * SEEK_STEP_SECONDS),
    },
    {
      keys: ["m"],
      shown: "M",
      does: "Mute",
      run: () => playback.setPreferences({ muted: !playback.state.muted }),
    },
  ];
}

export function itemKeys(
  { protocol }: Rating,
  handingIn: HandingIn,
  goBack: (() => void) | undefined,
): Shortcut[] {
  const { item } = protocol.nouns;
  return [
    { keys: ["mod+enter"], shown: "Ctrl Enter", does: "Submit, from any question", run: handingIn.submit },
    { keys: ["shift+b"], shown: "Shift B", does: `Correct the ${item} before`, run: () => goBack?.() },
    { keys: ["shift+s"], shown: "Shift S", does: "Skip it", run: () => handingIn.ask("skip") },
    {
      keys: ["shift+u"],
      shown: "Shift U",
      does: "It cannot be rated",
      run: () => handingIn.ask("unratable"),
    },
    { keys: ["g"], shown: "G", does: "The guidelines", run: () => handingIn.ask("guidelines") },
  ];
}
