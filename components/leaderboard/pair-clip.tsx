import { type ReactNode, useEffect, useState } from "react";
import type { BenchmarkClipView } from "@/lib/pipeline/evaluation/benchmarks";
import { Controls } from "../player/controls";
import { Playback, type Stretch } from "../player/playback";
import { SubtitleLine, SubtitleList } from "../player/subtitle-list";
import { Video } from "../player/video";

interface Props {
  clip: BenchmarkClipView & { videoUrl: string };
  /** What the question is about, where it says. */
  anchor: Stretch | undefined;
}

export function PairClip({ clip, anchor }: Props): ReactNode {
  const { videoUrl, cues } = clip;
  const duration = clip.duration ?? 0;
  const [playback] = useState(
    () => new Playback({ videoUrl, duration, contentType: clip.contentType ?? "video/mp4" }),
  );
  const [captioned, setCaptioned] = useState(true);
  const start = anchor?.start ?? 0;
  useEffect(() => {
    playback.seek(start);
    return () => playback.dispose();
  }, [playback, start]);

  return (
    <section aria-label="Clip" className="card flex max-h-[36rem] flex-col overflow-hidden *:shrink-0">
      <Video captions={captioned ? cues : []} playback={playback} />
      <Controls
        playback={playback}
        duration={duration}
        anchor={anchor}
        captioned={captioned}
        onCaptioned={setCaptioned}
      />
      <div className="flex max-h-40 flex-col border-t">
        <SubtitleList cues={cues}>{(line) => <SubtitleLine {...line} playback={playback} />}</SubtitleList>
      </div>
    </section>
  );
}
