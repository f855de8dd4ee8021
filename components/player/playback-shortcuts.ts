import type { Shortcut } from "../ui/shortcuts";
import type { Playback, Stretch } from "./playback";

const SEEK_STEP_SECONDS = 2;
export const RATES = [0.25, 0.5, 0.75, 1, 1.25, 1.5, 2];

export function toggleLoop(playback: Playback, anchor: Stretch | undefined): void {
  playback.setLooping(!playback.state.looping);
  if (anchor && playback.state.looping) playback.playStretches(anchor);
}

/** `evidence` is what the field under the cursor rests on. */
export function playbackShortcuts(
  playback: Playback,
  anchor: Stretch | undefined,
  evidence: readonly Stretch[] = [],
): Shortcut[] {
  const replayed = evidence.length > 0 || !anchor ? evidence : [anchor];
  const direction = (key: string): number => (key.endsWith("arrowleft") || key === "<" ? -1 : 1);
  return [
    { keys: ["space"], shown: "Space", does: "Play or pause", hint: "play", run: () => playback.toggle() },
    {
      keys: ["r"],
      shown: "R",
      does: "Play the evidence, or the anchor",
      hint: "replay",
      run: () => playback.playStretches(...replayed),
    },
    { keys: ["l"], shown: "L", does: "Loop the anchor", run: () => toggleLoop(playback, anchor) },
    {
      keys: ["arrowleft", "arrowright"],
      shown: "← →",
      does: `Back or on by ${SEEK_STEP_SECONDS} seconds`,
      repeats: true,
      run: (key) => playback.seek(playback.state.time + direction(key) * SEEK_STEP_SECONDS),
    },
    {
      keys: ["shift+arrowleft", "shift+arrowright"],
      shown: "Shift ← →",
      does: "Back or on by one frame",
      repeats: true,
      run: (key) => playback.stepFrames(direction(key)),
    },
    {
      keys: ["<", ">"],
      shown: "< >",
      does: "Slower or faster",
      run(key) {
        const { rate } = playback.state;
        playback.setPreferences({ rate: RATES[RATES.indexOf(rate) + direction(key)] ?? rate });
      },
    },
    { keys: ["+", "-"], shown: "+ −", does: "Zoom the timeline" },
  ];
}
