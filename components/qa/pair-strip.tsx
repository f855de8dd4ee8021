import clsx from "clsx";
import { Check, CircleDashed, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import type { PairView, ValidationSheet } from "@/lib/pipeline/qa/validation";
import type { Protocol } from "@/lib/protocols/protocol";
import { Button, keepFocus } from "../ui/button";

const LOOKS = {
  pending: { icon: CircleDashed, colour: "text-muted" },
  flagged: { icon: TriangleAlert, colour: "text-warn" },
  approved: { icon: Check, colour: "text-good" },
  rejected: { icon: X, colour: "text-bad" },
};

interface Props {
  protocol: Protocol;
  /** In order, each with its name. */
  episodes: { id: string; name: string }[];
  pairs: ValidationSheet["pairs"];
  current: PairView;
  onSelect: (pairId: string) => void;
}

/** Every pair of the clip, a row for each chain. */
export function PairStrip({ protocol, episodes, pairs, current, onSelect }: Props): ReactNode {
  function chip(pair: PairView): ReactNode {
    const isFlagged =
      pair.state === "pending" &&
      protocol.findLeaks(pair.content, pair.rewording ?? pair.content.wording).length > 0;
    const look = isFlagged ? "flagged" : pair.state;
    const { icon: Icon, colour } = LOOKS[look];
    return (
      <Button
        key={pair.id}
        small
        aria-current={pair === current || undefined}
        aria-label={`${pair.content.key}, ${look}`}
        title={pair.content.key}
        className={clsx(pair === current ? "border-accent! bg-accent-soft!" : "border-line!")}
        onMouseDown={keepFocus}
        onClick={() => onSelect(pair.id)}
      >
        <Icon aria-hidden className={colour} />
        {pair.content.task}
      </Button>
    );
  }

  return (
    <nav
      aria-label="Pairs of this clip"
      className="card flex max-h-36 shrink-0 flex-col gap-1 overflow-y-auto p-2"
    >
      {episodes.map(({ id, name }) => (
        <div key={id} className="flex gap-2">
          <span className="w-22 shrink-0 truncate pl-1 text-sm leading-6 text-muted">{name}</span>
          <div className="flex flex-wrap gap-1">
            {pairs.filter((pair) => pair.episodeId === id).map(chip)}
          </div>
        </div>
      ))}
    </nav>
  );
}
