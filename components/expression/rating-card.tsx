import clsx from "clsx";
import type { ReactNode } from "react";
import { fieldsOf } from "@/lib/protocols/field";
import { CARRIER, FORM, INTENSITY, MATCH, YES } from "@/lib/protocols/expression/fields";
import type { VideoReport } from "@/lib/protocols/expression/pair-reports";
import { CHANNEL_NAMES } from "@/lib/protocols/expression/vocabulary";
import { asText } from "@/lib/protocols/value";
import { Badge } from "../ui/badge";

interface Props {
  video: VideoReport;
  rating: VideoReport["ratings"][number];
}

function Reading({ video, rating: { values } }: Props): ReactNode {
  if (values[MATCH] !== YES) return <Badge tone="bad">No match</Badge>;
  const [intensity = "", carrier] = [asText(values[INTENSITY]), asText(values[CARRIER])];
  const isAsAsked = intensity === video.requested;
  return (
    <>
      {carrier && <span className="text-xs text-muted">carried by the {carrier}</span>}
      <Badge tone={isAsAsked ? "good" : "warn"}>
        Read as {intensity}
        {isAsAsked ? ", as asked" : `, not ${video.requested}`}
      </Badge>
    </>
  );
}

function EvidenceList({ rating }: Pick<Props, "rating">): ReactNode {
  const cited = fieldsOf(FORM).flatMap(({ key, label }) =>
    (rating.evidence[key] ?? []).map((range) => ({ ...range, label })),
  );
  if (cited.length === 0) return null;
  return (
    <details className="text-xs">
      <summary className="text-muted">Evidence</summary>
      <ul className="mt-1 flex flex-col gap-0.5">
        {cited.map(({ label, start, end, text }, index) => (
          <li key={index} className="user-text">
            <b className="font-medium">{label}</b>{" "}
            <span className="text-muted tabular-nums">
              {start.toFixed(1)}–{end.toFixed(1)} s
            </span>{" "}
            <bdi>{text}</bdi>
          </li>
        ))}
      </ul>
    </details>
  );
}

/** One rater's reading of a video, with the channels that count for it. */
export function RatingCard({ video, rating }: Props): ReactNode {
  const rated = video.counted.filter((channel) => rating.values[channel] !== undefined);
  return (
    <div className="flex flex-col gap-1.5 rounded-lg border px-3 py-2">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-sm">
        <bdi className="user-text font-medium">{rating.rater}</bdi>
        <span className="mr-auto text-xs text-muted">
          {rating.isJudge ? "judge" : rating.modelLabelled && "not a person"}
        </span>
        <Reading video={video} rating={rating} />
      </div>
      <ul aria-label="Channels" className="flex flex-wrap gap-1 text-xs">
        {rated.map((channel) => {
          const supports = rating.values[channel] === YES;
          const look = supports ? "bg-accent-soft font-medium text-accent" : "text-muted line-through";
          return (
            <li key={channel} className={clsx("relative rounded px-1.5 py-0.5", look)}>
              {CHANNEL_NAMES[channel]}
              <span className="sr-only">{supports ? ": yes" : ": no"}</span>
            </li>
          );
        })}
      </ul>
      <EvidenceList rating={rating} />
    </div>
  );
}
