import { type ReactNode, useEffect } from "react";
import type { Cue } from "@/lib/formats/cue";
import { ControlBar } from "../player/controls";
import { type Playback, usePlayback } from "../player/playback";
import { SpeedMenu } from "../player/speed-menu";
import { Video } from "../player/video";
import { RangeTimeline } from "./range-timeline";
import { playFromStart } from "./rating-keys";
import type { Marking } from "./use-marking";
import type { Rating } from "./use-rating";

const NO_CUES: readonly Cue[] = [];

interface Props {
  rating: Rating;
  marking: Marking;
  playback: Playback;
}

/** A browser plays sound unasked only once someone has pressed something on the page. */
function StartHint({ playback }: { playback: Playback }): ReactNode {
  const waits = usePlayback(playback, ({ time, playing, failed }) => time === 0 && !playing && !failed);
  return (
    waits && (
      <p className="pointer-events-none absolute top-3 left-3 rounded-md bg-black/80 px-2.5 py-1 text-sm text-white">
        Space plays the video
      </p>
    )
  );
}

export function VideoPane({ rating, marking, playback }: Props): ReactNode {
  const { clip } = rating.assignment;
  useEffect(() => {
    playback.load().loop(true);
    playFromStart(playback);
  }, [playback]);

  return (
    <section aria-label="Video" className="card flex min-h-0 min-w-0 flex-col overflow-hidden">
      <div className="relative flex min-h-0 flex-1">
        <Video captions={NO_CUES} playback={playback} size="max-lg:aspect-video" />
        <StartHint playback={playback} />
      </div>
      <ControlBar playback={playback} duration={clip.duration}>
        <SpeedMenu playback={playback} />
      </ControlBar>
      <RangeTimeline {...{ rating, marking, playback }} />
    </section>
  );
}
