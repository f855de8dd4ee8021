"use client";

import {
  Captions,
  Maximize,
  Pause,
  Play,
  Repeat,
  StepBack,
  StepForward,
  Volume2,
  VolumeX,
} from "lucide-react";
import { memo, type ReactNode } from "react";
import { formatTime } from "@/lib/formats/time";
import { Button, IconButton, keepFocus } from "../ui/button";
import { type Playback, type Stretch, usePlayback } from "./playback";
import { toggleLoop } from "./playback-shortcuts";
import { SpeedMenu } from "./speed-menu";

interface Props {
  playback: Playback;
  duration: number;
  anchor: Stretch | undefined;
  captioned: boolean;
  onCaptioned: (captioned: boolean) => void;
}

function Clock({ playback }: { playback: Playback }): ReactNode {
  return usePlayback(playback, ({ time }) => formatTime(time, 1));
}

/** The stage is the video with its captions. A browser may refuse, which leaves things as they were. */
function fillScreen(playback: Playback): void {
  const video = playback.load().el();
  if (document.fullscreenEnabled)
    (video.closest("[data-stage]") ?? video).requestFullscreen().catch(() => undefined);
}

/** What every player has. `children` go between the clock and the sound. */
export function ControlBar({
  playback,
  duration,
  children,
}: Pick<Props, "playback" | "duration"> & { children: ReactNode }): ReactNode {
  const playing = usePlayback(playback, (state) => state.playing);
  const muted = usePlayback(playback, (state) => state.muted);
  return (
    <div onMouseDown={keepFocus} className="@container">
      <div className="flex min-h-9 flex-wrap items-center gap-0.5 px-1.5 text-sm @lg:gap-1.5">
        <IconButton
          icon={playing ? Pause : Play}
          label={playing ? "Pause" : "Play"}
          shortcut="Space"
          onClick={() => playback.toggle()}
          className="text-ink! [&_svg]:fill-current"
        />
        <IconButton
          icon={StepBack}
          label="Back one frame"
          shortcut="Shift ←"
          onClick={() => playback.stepFrames(-1)}
        />
        <IconButton
          icon={StepForward}
          label="On one frame"
          shortcut="Shift →"
          onClick={() => playback.stepFrames(1)}
        />
        <span className="mr-auto ml-1 whitespace-nowrap tabular-nums">
          <span className="isolate inline-block">
            <Clock playback={playback} />
          </span>{" "}
          <span className="text-muted @max-md:sr-only">/ {formatTime(duration, 1)}</span>
        </span>
        {children}
        <IconButton
          icon={muted ? VolumeX : Volume2}
          label="Mute"
          aria-pressed={muted}
          onClick={() => playback.setPreferences({ muted: !muted })}
        />
        <IconButton icon={Maximize} label="Full screen" onClick={() => fillScreen(playback)} />
      </div>
    </div>
  );
}

export const Controls = memo(function Controls({
  playback,
  duration,
  anchor,
  captioned,
  onCaptioned,
}: Props): ReactNode {
  const looping = usePlayback(playback, (state) => state.looping);
  return (
    <ControlBar playback={playback} duration={duration}>
      <Button
        small
        variant="quiet"
        disabled={!anchor}
        className="disabled:pointer-events-none"
        onClick={() => anchor && playback.playStretches(anchor)}
      >
        Play anchor
      </Button>
      <IconButton
        icon={Repeat}
        label="Loop the anchor"
        shortcut="L"
        aria-pressed={looping}
        onClick={() => toggleLoop(playback, anchor)}
      />
      <SpeedMenu playback={playback} />
      <IconButton
        icon={Captions}
        label="Subtitles on the video"
        aria-pressed={captioned}
        onClick={() => onCaptioned(!captioned)}
      />
    </ControlBar>
  );
});
