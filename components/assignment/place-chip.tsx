import clsx from "clsx";
import { Undo2, X } from "lucide-react";
import type { ReactNode } from "react";
import type { PlaceView } from "@/lib/pipeline/assignment/board";
import { type Tone, TONES } from "../ui/badge";
import { IconButton } from "../ui/button";

const STATES: Record<PlaceView["state"], { words: string; tone: Tone }> = {
  open: { words: "open", tone: "plain" },
  assigned: { words: "assigned", tone: "accent" },
  at_work: { words: "at work", tone: "warn" },
  lapsed: { words: "left it; open again", tone: "plain" },
  sent_back: { words: "sent back", tone: "warn" },
  submitted: { words: "submitted", tone: "good" },
};

interface Props {
  place: PlaceView;
  isRemovable: boolean;
  onRequeue: () => void;
  onRemove: () => void;
}

export function PlaceChip({
  place: { state, who, blind, measureOnly },
  isRemovable,
  onRequeue,
  onRemove,
}: Props): ReactNode {
  const { words, tone } = STATES[state];
  return (
    <li
      className={clsx(
        "flex min-h-6 items-center gap-1 rounded-md px-2 text-xs has-[button]:pr-0",
        TONES[tone],
      )}
    >
      {who && <span className="user-text font-semibold">{who}</span>}
      {[words, blind && "blind", measureOnly && "measure-only"].filter(Boolean).join(" · ")}
      {["assigned", "at_work", "sent_back"].includes(state) && (
        <IconButton
          icon={Undo2}
          label="Return it to the queue"
          className="[&_svg]:size-3.5"
          onClick={onRequeue}
        />
      )}
      {isRemovable && state !== "submitted" && (
        <IconButton icon={X} label="Remove this place" className="[&_svg]:size-3.5" onClick={onRemove} />
      )}
    </li>
  );
}
