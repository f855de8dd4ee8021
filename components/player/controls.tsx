"use client";

import { Captions, Pause, Play, Repeat, Volume2, VolumeX } from "lucide-react";
import type { ReactNode } from "react";
import { formatTime } from "@/lib/formats/time";
import type { Span } from "@/lib/protocols/field";
import { Button, IconButton, keepFocus } from "../ui/button";
import { type Playback, toggleLoop, usePlayback } from "./playback";

const RATES = [1, 1.5, 2, 0.5];

interface Props {
  playback: Playback;
  duration: number;
  anchor: Span | undefined;
  captioned: boolean;
  onCaptioned: (captioned: boolean) => void;
}

function Clock({ playback }: { playback: Playback }): ReactNode {
  return usePlayback(playback, ({ time }) => formatTime(time, 1));
}

export function Controls({ playback, duration, anchor, captioned, onCaptioned }: Props): ReactNode {
  const playing = usePlayback(playback, (state) => state.playing);
  const looping = usePlayback(playback, (state) => state.looping);
  const muted = usePlayback(playback, (state) => state.muted);
  const rate = usePlayback(playback, (state) => state.rate);
  const nextRate = RATES[(RATES.indexOf(rate) + 1) % RATES.length] ?? 1;

  return (
    <div className="flex h-9 items-center gap-1.5 px-2 text-sm">
      <IconButton
        icon={playing ? Pause : Play}
        label={playing ? "Pause" : "Play"}
        shortcut="Space"
        onClick={() => playback.toggle()}
        className="text-ink! [&_svg]:fill-current"
      />
      <span className="mr-auto tabular-nums">
        <Clock playback={playback} /> <span className="text-muted">/ {formatTime(duration, 1)}</span>
      </span>
      <Button
        small
        variant="quiet"
        disabled={!anchor}
        onMouseDown={keepFocus}
        onClick={() => anchor && playback.playStretch(anchor)}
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
      <Button
        small
        variant="quiet"
        title="Speed"
        className="w-10"
        onMouseDown={keepFocus}
        onClick={() => playback.setRate(nextRate)}
      >
        {rate}×
      </Button>
      <IconButton
        icon={Captions}
        label="Subtitles on the video"
        aria-pressed={captioned}
        onClick={() => onCaptioned(!captioned)}
      />
      <IconButton
        icon={muted ? VolumeX : Volume2}
        label="Mute"
        aria-pressed={muted}
        onClick={() => playback.setMuted(!muted)}
      />
    </div>
  );
}
