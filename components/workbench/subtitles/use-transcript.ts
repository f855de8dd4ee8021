import { useCallback, useState } from "react";
import type { Playback } from "@/components/player/playback";
import { isSpokenAt } from "@/components/player/subtitle-list";
import { type TrackChoice, useTrack } from "@/components/player/use-track";
import type { Shortcut } from "@/components/ui/shortcuts";
import type { Cue } from "@/lib/formats/cue";
import type { TrackView } from "@/lib/pipeline/clip";

/** From where a selection began to where it has got, in either direction. */
interface Range {
  from: number;
  to: number;
}

/** The subtitle track on screen, with its selected lines and the line being fixed. */
export interface Transcript {
  tracks: TrackChoice;
  cues: readonly Cue[];
  isSelected: (line: number) => boolean;
  select: (line: number, extend: boolean) => void;
  /** The selected lines, or else the one being spoken. Taking them ends the selection. */
  takeLines: () => Cue[];
  /** The words selected with the pointer, or else the words of `takeLines`. */
  takeWords: () => string;
  fixing: number | undefined;
  fix: (line: number | undefined) => void;
  shortcuts: Shortcut[];
}

/** Of each line's words, the part that is selected: never its time or its speaker. */
function selectedWords(): string {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return "";
  const range = selection.getRangeAt(0);
  const parts = Array.from(document.querySelectorAll("[data-words]"))
    .filter((words) => range.intersectsNode(words))
    .map((words) => {
      const part = document.createRange();
      part.selectNodeContents(words);
      if (words.contains(range.startContainer)) part.setStart(range.startContainer, range.startOffset);
      if (words.contains(range.endContainer)) part.setEnd(range.endContainer, range.endOffset);
      return part.toString();
    });
  if (parts.length > 0) selection.removeAllRanges();
  return parts.join(" ").trim();
}

export function useTranscript(all: readonly TrackView[], playback: Playback): Transcript {
  const tracks = useTrack(all);
  const cues = tracks.track?.cues ?? [];
  const [range, setRange] = useState<Range>();
  const [fixing, setFixing] = useState<number>();
  const isSelected = (line: number): boolean =>
    range !== undefined && (line - range.from) * (line - range.to) <= 0;
  const spoken = (): number => cues.findIndex((cue) => isSpokenAt(cue, playback.state.time));

  const select = useCallback((line: number, extend: boolean) => {
    setRange((before) => ({ from: extend && before ? before.from : line, to: line }));
  }, []);

  /** The line being spoken, or else the nearest in that direction. */
  function nearest(step: number): number {
    const { time } = playback.state;
    if (spoken() >= 0) return spoken();
    const ahead = cues.findIndex((cue) => cue.start > time);
    return step > 0 && ahead >= 0
      ? ahead
      : Math.max(
          0,
          cues.findLastIndex((cue) => cue.start <= time),
        );
  }

  function moveSelection(key: string): void {
    const step = key.endsWith("arrowup") ? -1 : 1;
    const line = range ? range.to + step : nearest(step);
    const cue = cues[line];
    if (!cue) return;
    select(line, key.startsWith("mod"));
    playback.seek(cue.start);
  }

  function takeLines(): Cue[] {
    setRange(undefined);
    const line = spoken();
    return cues.filter((_, index) => (range ? isSelected(index) : index === line));
  }

  const shortcuts: Shortcut[] = [
    {
      keys: ["shift+arrowup", "shift+arrowdown"],
      shown: "Shift ↑ ↓",
      does: "Select a line and go there",
      repeats: true,
      run: moveSelection,
    },
    {
      keys: ["mod+shift+arrowup", "mod+shift+arrowdown"],
      shown: "Ctrl Shift ↑ ↓",
      does: "Select more lines",
      repeats: true,
      run: moveSelection,
    },
    { keys: ["escape"], shown: "Esc", does: "Select none", run: () => setRange(undefined) },
    {
      keys: ["t"],
      shown: "T",
      does: "Fix the line",
      run: () => cues.length > 0 && setFixing(range?.to ?? nearest(1)),
    },
    tracks.shortcut,
  ];

  return {
    tracks,
    cues,
    isSelected,
    select,
    takeLines,
    takeWords() {
      const words = selectedWords();
      const lines = takeLines();
      return (words || lines.map((cue) => cue.text).join(" ")).replace(/\s+/g, " ");
    },
    fixing,
    fix: setFixing,
    shortcuts,
  };
}
