import { Play, X } from "lucide-react";
import type { ReactNode } from "react";
import { formatTime } from "@/lib/formats/time";
import type { Evidence } from "@/lib/protocols/verdict";
import type { Playback } from "../player/playback";
import { IconButton, keepFocus } from "../ui/button";
import type { RowProps } from "./row-value";

function timesOf({ start, end }: Evidence): string {
  return `${formatTime(start, 1)}–${formatTime(end, 1)}`;
}

/** Plays all that it is given, and shows when the first begins. */
export function EvidenceChip({
  cited,
  playback,
}: {
  cited: readonly Evidence[];
  playback: Playback;
}): ReactNode {
  const [first, ...more] = cited;
  if (!first) return null;
  return (
    <button
      type="button"
      tabIndex={-1}
      title={cited.map((each) => (each.text ? `${timesOf(each)} “${each.text}”` : timesOf(each))).join("\n")}
      onMouseDown={keepFocus}
      onClick={(event) => {
        event.stopPropagation();
        playback.playStretches(...cited);
      }}
      className="h-6 shrink-0 text-xs text-muted tabular-nums hover:text-ink"
    >
      <span className="flex items-center gap-1 rounded bg-well px-1.5 py-0.5">
        <Play role="img" aria-label="Play" className="size-2.5 fill-current" />
        {formatTime(first.start)}
        {more.length > 0 && ` +${more.length}`}
      </span>
    </button>
  );
}

/** Under the field that has the cursor: each stretch on its own. */
export function EvidenceList({
  desk,
  episode,
  field,
  playback,
}: RowProps & { playback: Playback }): ReactNode {
  const cited = episode.evidence[field.key];
  if (!cited) return null;
  return (
    <ul aria-label="Evidence" onClick={(event) => event.stopPropagation()} className="flex flex-wrap gap-x-1">
      {cited.map((evidence, index) => (
        <li key={index} className="flex">
          <EvidenceChip cited={[evidence]} playback={playback} />
          <IconButton
            tabIndex={-1}
            icon={X}
            label={`Remove ${timesOf(evidence)}`}
            className="[&_svg]:size-3"
            onClick={() => desk.cite(field, [evidence], false)}
          />
        </li>
      ))}
    </ul>
  );
}
