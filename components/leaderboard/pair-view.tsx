import type { ReactNode } from "react";
import type { PairDetail } from "@/lib/pipeline/leaderboard/pair-detail";
import { JsonRows } from "../qa/json-rows";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { useLater } from "../ui/use-later";
import { AnswerCard, Verbatim } from "./answer-card";
import type { Place } from "./place";
import { useReport } from "./use-report";

/** The player is most of the page's weight, and only this view needs it. */
const loadPlayer = (): Promise<typeof import("./pair-clip")> => import("./pair-clip");

function Clip({ clip, line: { id, start, end } }: PairDetail): ReactNode {
  const player = useLater(loadPlayer);
  const { videoUrl } = clip;
  if (videoUrl === null) return <Notice>This benchmark came without the video of “{clip.key}”.</Notice>;
  const anchor = typeof start === "number" && typeof end === "number" ? { start, end } : undefined;
  return player && <player.PairClip key={id} clip={{ ...clip, videoUrl }} anchor={anchor} />;
}

export function PairView({ place, id }: { place: Place; id: string }): ReactNode {
  const query = useReport<PairDetail>(place, "/pair", { id });
  return (
    <Loaded query={query}>
      {(detail) => (
        <>
          <h2 className="user-text text-lg font-semibold">{detail.line.id}</h2>
          <div className="grid items-start gap-5 md:grid-cols-2">
            <div className="min-w-0">
              <Clip {...detail} />
            </div>
            <div className="card flex min-w-0 flex-col gap-3 p-4">
              <h3 className="font-semibold">Question</h3>
              <Verbatim label="Question" text={detail.line.question} />
              <h3 className="font-semibold">Reference answer</h3>
              <JsonRows object={detail.line.answer} />
            </div>
          </div>
          {detail.answers.map((answer) => (
            <AnswerCard key={answer.id} answer={answer} />
          ))}
        </>
      )}
    </Loaded>
  );
}
