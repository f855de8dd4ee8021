import { Play, X } from "lucide-react";
import type { ReactNode } from "react";
import { formatTime } from "@/lib/formats/time";
import type { Playback } from "../player/playback";
import { IconButton, keepFocus } from "../ui/button";
import type { RowProps } from "./row-value";

interface Props extends RowProps {
  playback: Playback;
  removable: boolean;
}

export function EvidenceChips({ desk, episode, field, playback, removable }: Props): ReactNode {
  const cited = episode.evidence[field.key];
  if (!cited) return null;
  return (
    <ul aria-label="Evidence" onClick={(event) => event.stopPropagation()} className="flex flex-wrap gap-x-1">
      {cited.map((evidence, index) => {
        const times = `${formatTime(evidence.start, 1)}–${formatTime(evidence.end, 1)}`;
        return (
          <li key={index} className="flex">
            <button
              type="button"
              tabIndex={-1}
              title={evidence.text ? `${times} “${evidence.text}”` : times}
              onMouseDown={keepFocus}
              onClick={() => playback.playStretches(evidence)}
              className="h-6 text-xs text-muted tabular-nums hover:text-ink"
            >
              <span className="flex items-center gap-1 rounded bg-well px-1.5 py-0.5">
                <Play aria-label="Play" className="size-2.5 fill-current" />
                {formatTime(evidence.start)}
              </span>
            </button>
            {removable && (
              <IconButton
                tabIndex={-1}
                icon={X}
                label={`Remove ${times}`}
                className="[&_svg]:size-3"
                onClick={() => desk.cite(field, [evidence], false)}
              />
            )}
          </li>
        );
      })}
    </ul>
  );
}
