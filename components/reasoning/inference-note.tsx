import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { formatTime } from "@/lib/formats/time";
import type { Playback } from "../player/playback";
import { keepFocus } from "../ui/button";
import type { Grounds } from "./grounds";

const MOST_SHOWN = 3;

/** Under a drafted field: why the model says so, and what it saw. */
export function InferenceNote({
  grounds: { conclusion, cited },
  playback,
}: {
  grounds: Grounds;
  playback: Playback;
}): ReactNode {
  if (!conclusion) return null;
  return (
    <div
      role="note"
      aria-label="The model’s reasoning"
      className="flex flex-col border-l-2 border-accent/40 pl-2 text-xs"
    >
      <p className="user-text py-0.5">
        <span className="font-medium text-accent">The model: </span>
        {conclusion.inference}
      </p>
      {cited.slice(0, MOST_SHOWN).map((observation) => (
        <button
          key={observation.id}
          type="button"
          tabIndex={-1}
          title={observation.text}
          onMouseDown={keepFocus}
          onClick={(event) => {
            event.stopPropagation();
            playback.playStretches(observation);
          }}
          className="flex h-6 items-center gap-1.5 text-left text-muted hover:text-ink"
        >
          <Play role="img" aria-label="Play" className="size-2.5 shrink-0 fill-current" />
          <span className="shrink-0 tabular-nums">
            {observation.id} · {formatTime(observation.start)}
          </span>
          <span dir="auto" className="truncate">
            {observation.text}
          </span>
        </button>
      ))}
      {cited.length > MOST_SHOWN && (
        <p className="text-muted">and {cited.length - MOST_SHOWN} more, lit on the timeline</p>
      )}
    </div>
  );
}
