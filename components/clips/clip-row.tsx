import { Film } from "lucide-react";
import type { ReactNode } from "react";
import { formatTime } from "@/lib/formats/time";
import type { ItemRow } from "@/lib/pipeline/overview/item-list";
import { Badge } from "../ui/badge";
import { Button, ButtonLink } from "../ui/button";
import type { ClipAction } from "./clip-actions";
import { Poster } from "./poster";
import { plays, STAGES } from "./stages";
import type { Watched } from "./watch-dialog";

export const COLUMNS = [
  "Clip",
  "Stage",
  "Length",
  "Subtitles",
  "Drafted",
  "Verified",
  "Annotator",
  "Active time",
];

interface Props {
  projectId: string;
  item: ItemRow;
  isSelected: boolean;
  onSelect: (withShift: boolean) => void;
  onWatch: (clip: Watched) => void;
  onAct: (action: ClipAction) => void;
}

function Remarks({ item, onWatch }: Pick<Props, "item" | "onWatch">): ReactNode {
  const { line, note, failures, skips } = item;
  const faults = [
    failures.convert,
    failures.screen && `Not screened. ${failures.screen}`,
    failures.draft && `Not drafted. ${failures.draft}`,
  ];
  return (
    <div className="flex max-w-md flex-col items-start text-xs *:mt-0.5">
      {line && (
        <button
          type="button"
          title="Watch from this line"
          disabled={!plays(item.stage)}
          onClick={() => onWatch({ ...item, start: line.start })}
          className="user-text min-h-6 text-left text-muted enabled:hover:text-ink"
        >
          <span className="tabular-nums">{formatTime(line.start)}</span> {line.before}
          <mark className="rounded-sm bg-warn-soft font-medium text-ink">{line.match}</mark>
          {line.after}
        </button>
      )}
      {faults.filter(Boolean).map((fault) => (
        <p key={fault} className="user-text text-bad">
          {fault}
        </p>
      ))}
      {note && <p className="user-text text-muted">{note}</p>}
      {skips.map(({ who, reason }, index) => (
        <p key={index} className="user-text text-warn">
          Skipped by <bdi>{who}</bdi>: {reason}
        </p>
      ))}
    </div>
  );
}

function offerOf({ stage, failures, drafter }: ItemRow): [ClipAction, string] | undefined {
  if (stage === "failed") return ["retry", "Retry"];
  if (stage === "screened_out") return ["keep", "Bring back"];
  if (failures.draft) return ["draft", "Retry…"];
  if (failures.screen) return ["screen", "Retry…"];
  if (stage === "undrafted" || stage === "queued")
    return ["draft", drafter === null ? "Draft…" : "Draft again…"];
  return undefined;
}

export function ClipRow({ projectId, item, isSelected, onSelect, onWatch, onAct }: Props): ReactNode {
  const { stage } = item;
  const offer = offerOf(item);
  return (
    <tr className="border-t *:px-2.5 *:py-2 has-checked:bg-accent-soft/40">
      <td className="w-0 pl-4!">
        <input
          type="checkbox"
          aria-label={`Select ${item.key}`}
          checked={isSelected}
          onChange={({ nativeEvent }) => onSelect(nativeEvent instanceof MouseEvent && nativeEvent.shiftKey)}
          className="block size-4"
        />
      </td>
      <td className="w-0">
        {plays(stage) ? (
          <Poster clip={item} onClick={() => onWatch(item)} className="w-20 rounded-md" />
        ) : (
          <div className="grid aspect-video w-20 place-items-center rounded-md bg-well text-muted">
            <Film aria-hidden className="size-4" />
          </div>
        )}
      </td>
      <th scope="row" className="min-w-48 text-left font-normal">
        <span className="user-text font-medium">{item.key}</span>
        <Remarks item={item} onWatch={onWatch} />
      </th>
      <td>
        <Badge tone={STAGES[stage].tone}>{STAGES[stage].name}</Badge>
      </td>
      <td className="text-muted tabular-nums">{item.duration !== null && formatTime(item.duration)}</td>
      <td className="text-muted">
        {item.languages.map((language) => language || "yes").join(", ") || "none"}
      </td>
      <td className="tabular-nums" title={item.drafter ?? undefined}>
        {item.drafter !== null && item.drafts}
      </td>
      <td className="tabular-nums">{stage === "verified" && item.verified}</td>
      <td className="text-muted">{item.annotator}</td>
      <td className="text-muted tabular-nums">{item.activeMs > 0 && formatTime(item.activeMs / 1000)}</td>
      <td className="space-y-1 text-right">
        {offer && (
          <Button small onClick={() => onAct(offer[0])}>
            {offer[1]}
          </Button>
        )}
        {(stage === "verified" || stage === "unsuitable") && (
          <ButtonLink small href={`/projects/${projectId}/annotate?revise=${item.id}`}>
            Change chains
          </ButtonLink>
        )}
      </td>
    </tr>
  );
}
