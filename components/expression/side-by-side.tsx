import { Play } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { apiUrl } from "@/lib/client/api";
import { capitalized } from "@/lib/formats/count";
import type { VideoPair, VideoReport } from "@/lib/protocols/expression/pair-reports";
import { INTENSITIES } from "@/lib/protocols/expression/vocabulary";
import { useStudyReport } from "../study/use-report";
import { Button } from "../ui/button";
import { Loaded } from "../ui/states";
import { RatingCard } from "./rating-card";

const BLANK = "flex aspect-video items-center justify-center rounded-lg bg-well p-4 text-sm text-muted";

function Side({ projectId, itemId }: { projectId: string; itemId: string }): ReactNode {
  const query = useStudyReport<VideoReport>(projectId, "video", { itemId });
  return (
    <Loaded query={query}>
      {(video) => (
        <>
          {video.plays ? (
            <video
              src={apiUrl(`/items/${itemId}/video`)}
              aria-label={`The ${video.requested} prompt’s video`}
              controls
              playsInline
              className="aspect-video w-full rounded-lg bg-black"
            />
          ) : (
            <p className={BLANK}>This video does not play yet.</p>
          )}
          <blockquote dir="auto" className="user-text border-s-3 border-edge ps-3">
            {video.prompt}
          </blockquote>
          <div className="flex flex-col gap-2">
            {video.ratings.length === 0 && <p className="text-sm text-muted">Not rated yet.</p>}
            {video.ratings.map((rating, index) => (
              <RatingCard key={index} video={video} rating={rating} />
            ))}
          </div>
        </>
      )}
    </Loaded>
  );
}

interface Props {
  projectId: string;
  pair: VideoPair;
  made: VideoPair["made"][number];
}

/** One generator's videos of a weak prompt and of its strong one. */
export function SideBySide({ projectId, pair, made }: Props): ReactNode {
  const sides = useRef<HTMLDivElement>(null);

  function playBoth(): void {
    for (const video of sides.current?.querySelectorAll("video") ?? []) {
      video.currentTime = 0;
      // It is refused where the pair is left before it starts, and a video that fails says so itself.
      video.play().catch(() => undefined);
    }
  }

  return (
    <section aria-label="Weak and strong" className="card flex flex-col gap-3 p-5">
      <header className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <h2 className="user-text font-semibold">{capitalized(pair.emotion)}</h2>
        <p className="user-text mr-auto text-sm text-muted">
          <bdi>{pair.template}</bdi> · <bdi>{made.generator}</bdi>
        </p>
        <Button disabled={!made.weak || !made.strong} onClick={playBoth}>
          <Play aria-hidden />
          Play both
        </Button>
      </header>
      <div ref={sides} className="grid gap-x-5 gap-y-3 md:grid-cols-2">
        {INTENSITIES.map((intensity) => {
          const itemId = made[intensity];
          return (
            <div key={itemId ?? intensity} className="row-span-4 grid min-w-0 grid-rows-subgrid">
              <h3 className="text-xs font-semibold tracking-wide text-accent uppercase">
                {intensity} prompt
              </h3>
              {itemId ? (
                <Side projectId={projectId} itemId={itemId} />
              ) : (
                <p className={BLANK}>This generator has no video for it.</p>
              )}
            </div>
          );
        })}
      </div>
    </section>
  );
}
