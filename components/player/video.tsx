"use client";

import { type ReactNode, useEffect, useRef } from "react";
import videojs from "video.js/core.es.js";
import type { Cue } from "@/lib/formats/cue";
import type { ClipView } from "@/lib/pipeline/clip";
import { Button } from "../ui/button";
import { type Playback, usePlayback } from "./playback";
import { isSpokenAt } from "./subtitle-list";

interface Props {
  clip: ClipView;
  captions: readonly Cue[];
  playback: Playback;
}

export function Video({ clip: { videoUrl, contentType }, captions, playback }: Props): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const failed = usePlayback(playback, (state) => state.failed);
  const caption = usePlayback(playback, ({ time }) =>
    captions
      .filter((cue) => isSpokenAt(cue, time))
      .map((cue) => cue.text)
      .join("\n"),
  );

  useEffect(() => {
    // video.js removes its element when it is disposed of, so React must not own that element.
    const element = document.createElement("video-js");
    holder.current?.append(element);
    const player = videojs(element, {
      children: ["mediaLoader"],
      preload: "auto",
      playsinline: true,
      sources: [{ src: videoUrl, type: contentType }],
    });
    const detach = playback.attach(player);
    return () => {
      detach();
      player.dispose();
    };
  }, [videoUrl, contentType, playback]);

  return (
    <div className="relative aspect-video max-h-[46dvh] w-full bg-black">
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
}
