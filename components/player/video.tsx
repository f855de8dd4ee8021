"use client";

import { memo, type ReactNode, useLayoutEffect, useRef } from "react";
import type { Cue } from "@/lib/formats/cue";
import { Button } from "../ui/button";
import { type Playback, usePlayback } from "./playback";
import { isSpokenAt } from "./subtitle-list";

interface Props {
  captions: readonly Cue[];
  playback: Playback;
  /** Classes that give it another size. */
  size?: string;
}

export const Video = memo(function Video({
  captions,
  playback,
  size = "aspect-video max-h-[42dvh]",
}: Props): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const failed = usePlayback(playback, (state) => state.failed);
  const caption = usePlayback(playback, ({ time }) =>
    captions
      .filter((cue) => isSpokenAt(cue, time))
      .map((cue) => cue.text)
      .join("\n"),
  );

  useLayoutEffect(() => (holder.current ? playback.showIn(holder.current) : undefined), [playback]);

  return (
    <div className={`relative w-full bg-black ${size}`}>
      <div ref={holder} onClick={() => playback.toggle()} className="absolute inset-0" />
      {caption && (
        <p
          aria-hidden
          className="pointer-events-none absolute inset-x-6 bottom-3 flex justify-center text-center"
        >
          <span className="user-text rounded-md bg-black/75 px-2.5 py-0.5 text-[15px] text-white">
            {caption}
          </span>
        </p>
      )}
      {failed && (
        <div
          role="alert"
          className="absolute inset-0 flex flex-col items-center justify-center gap-3 bg-black p-6 text-center"
        >
          <p className="text-white">
            The video did not load: the connection was lost, or this browser cannot play it.
          </p>
          <Button onClick={() => playback.reload()}>Try again</Button>
        </div>
      )}
    </div>
  );
});
