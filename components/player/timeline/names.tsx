import { Minus, MoveHorizontal, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { useShortcuts } from "@/components/ui/shortcuts";
import type { Lane } from "./lanes";
import { HEIGHTS } from "./mark";
import { NAMES_WIDTH, type View } from "./use-view";

export function Zoom({ view: { zoomBy, zoomed, canZoomIn } }: { view: View }): ReactNode {
  useShortcuts([
    { keys: ["+", "="], shown: "+", does: "Zoom the timeline in", run: () => zoomBy(2) },
    { keys: ["-"], shown: "-", does: "Zoom the timeline out", run: () => zoomBy(1 / 2) },
  ]);
  const buttons = [
    { icon: Minus, label: "Zoom out", shortcut: "-", factor: 1 / 2, possible: zoomed },
    { icon: Plus, label: "Zoom in", shortcut: "+", factor: 2, possible: canZoomIn },
    { icon: MoveHorizontal, label: "Show the whole clip", factor: 0, possible: zoomed },
  ];
  return (
    <div className="flex pl-1.5" style={{ height: HEIGHTS.ruler }}>
      {buttons.map(({ factor, possible, ...button }) => (
        <IconButton
          key={button.label}
          {...button}
          // A button that was really disabled would drop the keyboard's focus at the last step.
          aria-disabled={!possible}
          onClick={() => zoomBy(factor)}
          className="aria-disabled:opacity-35 [&_svg]:size-3.5"
        />
      ))}
    </div>
  );
}

export function Name({ name, height }: { name: string; height: number }): ReactNode {
  return (
    <p dir="auto" title={name} className="truncate pl-3 text-left" style={{ lineHeight: `${height}px` }}>
      {name}
    </p>
  );
}

/** The column that stays put while the track scrolls. */
export function Names({
  lanes,
  view,
  hasObserved,
}: {
  lanes: readonly Lane[];
  view: View;
  hasObserved: boolean;
}): ReactNode {
  return (
    <div className="sticky left-0 z-30 shrink-0 bg-card" style={{ width: NAMES_WIDTH }}>
      <div className="sticky top-0 bg-card">
        <Zoom view={view} />
        <Name name="Sound" height={HEIGHTS.sound} />
        <Name name="Subtitles" height={HEIGHTS.lines} />
      </div>
      {hasObserved && <Name name="Observed" height={HEIGHTS.row} />}
      {lanes.map(({ name, rows }) => (
        <div key={name} className="font-medium text-ink" style={{ height: rows.length * HEIGHTS.row }}>
          <Name name={name} height={HEIGHTS.row} />
        </div>
      ))}
    </div>
  );
}
