import type { ReactNode } from "react";
import type { ClipView } from "@/lib/pipeline/clip";
import type { Fact } from "@/lib/protocols/protocol";
import { playbackOf } from "../player/held-video";
import { KeyBar } from "../ui/key-bar";
import { Notice } from "../ui/notice";
import { Refusal } from "../workbench/refusal";
import type { DeskProps } from "../workbench/sitting-screen";
import { ClashNotices } from "./clash-notices";
import { RatingBar } from "./rating-bar";
import { RatingDialogs } from "./rating-dialogs";
import { RatingForm } from "./rating-form";
import { answerKeys, itemKeys, playerKeys, rangeKeys } from "./rating-keys";
import { useHandingIn } from "./use-handing-in";
import { useMarking } from "./use-marking";
import { useRating } from "./use-rating";
import { VideoPane } from "./video-pane";

interface Props extends DeskProps<ClipView> {
  /** Reopens what was submitted last. */
  goBack: (() => void) | undefined;
  onSubmitted: (itemId: string) => void;
}

/** The first fact is what changes from video to video, and so stands out. */
function Brief({ facts }: { facts: readonly Fact[] }): ReactNode {
  if (facts.length === 0) return null;
  return (
    <dl data-testid="brief" className="shrink-0 rounded-xl bg-accent-soft px-4 py-3">
      {facts.map(({ label, text }, index) => (
        <div
          key={label}
          className={index === 0 ? "flex flex-row-reverse items-baseline justify-between gap-3" : "mt-1"}
        >
          <dt className="text-xs text-muted">{label}</dt>
          <dd
            className={
              index === 0 ? "user-text text-2xl font-semibold tracking-tight text-accent" : "user-text"
            }
          >
            {text}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function RatingDesk({ project, sitting, open, reports, goBack, onSubmitted }: Props): ReactNode {
  const { clip, brief } = open.assignment;
  const playback = playbackOf(clip);
  const rating = useRating(open);
  const marking = useMarking(rating, playback);
  const handingIn = useHandingIn(rating, playback, (ending) => {
    if (ending.type === "submit") onSubmitted(clip.id);
    void sitting.finish(ending);
  });
  const keys = {
    Answers: answerKeys(rating, handingIn),
    "Time ranges": rangeKeys(rating, marking, playback),
    Playing: playerKeys(playback),
    "Handing in": itemKeys(rating, handingIn, goBack),
  };

  return (
    <div className="flex min-h-dvh flex-col lg:h-dvh">
      <RatingBar {...{ project, rating, handingIn, goBack }} saving={sitting.saving} />
      <main className="grid min-h-0 flex-1 gap-3 px-3 py-2 lg:grid-cols-[minmax(0,1fr)_30rem]">
        <VideoPane {...{ rating, marking, playback }} />
        <section aria-label="Rating" className="flex min-h-0 min-w-0 flex-col gap-2">
          {reports}
          <Refusal sheet={open.sheet} sitting={sitting} />
          <ClashNotices rating={rating} />
          <Brief facts={brief} />
          <RatingForm {...{ rating, marking, handingIn, playback }} />
          {handingIn.obstacle && <Notice tone="warn">Not ready to submit. {handingIn.obstacle}</Notice>}
        </section>
      </main>
      <KeyBar groups={keys} />
      <RatingDialogs {...{ project, rating, handingIn, playback }} />
    </div>
  );
}
