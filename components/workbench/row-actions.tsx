import { Check, History, Pencil, Plus, Undo2, X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../ui/button";
import { verdictWith } from "./episodes";
import { type RowProps, statusOf } from "./row-value";

/** The pointer's way to what the keys do. */
export function RowActions({ onHistory, ...props }: RowProps & { onHistory: () => void }): ReactNode {
  const { desk, episode, field } = props;
  const status = statusOf(props);
  const here = { episodeId: episode.id, field: field.key };
  const isEmpty = status === "empty";

  function takeBack(): void {
    desk.setVerdict(field, null);
    desk.goTo(here);
  }

  function showHistory(): void {
    desk.goTo(here);
    onHistory();
  }

  return (
    <div
      onClick={(event) => event.stopPropagation()}
      className="relative flex shrink-0 rounded-md bg-well group-aria-[current]:bg-transparent"
    >
      {episode.versions[field.key] && (
        <IconButton tabIndex={-1} icon={History} label="History" shortcut="H" onClick={showHistory} />
      )}
      {status === "unjudged" && (
        <IconButton
          tabIndex={-1}
          icon={Check}
          label="Accept"
          shortcut="Enter"
          onClick={() => desk.judge(field, { kind: "accepted" })}
        />
      )}
      {status !== "unjudged" && !isEmpty && (
        <IconButton
          tabIndex={-1}
          icon={Undo2}
          label="Take the verdict back"
          shortcut="Backspace"
          onClick={takeBack}
        />
      )}
      <IconButton
        tabIndex={-1}
        icon={isEmpty ? Plus : Pencil}
        label={isEmpty ? "Add" : "Correct"}
        shortcut="E"
        onClick={() => desk.goTo(here, true)}
      />
      <IconButton
        tabIndex={-1}
        icon={X}
        label="No evidence"
        shortcut="X"
        disabled={isEmpty}
        onClick={() => desk.judge(field, verdictWith(episode, field, undefined))}
      />
    </div>
  );
}
