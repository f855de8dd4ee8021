import type { MouseEvent, ReactNode } from "react";
import type { Clash } from "@/lib/client/answer-sheet";
import type { Field } from "@/lib/protocols/field";
import type { Finding } from "@/lib/protocols/protocol";
import { valueUnder } from "@/lib/protocols/verdict";
import { valueText } from "../chain/value-view";
import { Button, keepFocus } from "../ui/button";
import { Notice } from "../ui/notice";
import type { Episode } from "./episodes";
import type { Desk } from "./use-desk";

function NoteButton({ onClick, children }: { onClick: () => void; children: ReactNode }): ReactNode {
  function press(event: MouseEvent): void {
    event.stopPropagation();
    onClick();
  }
  return (
    <Button
      small
      className="h-auto! min-h-6 shrink! text-left whitespace-normal!"
      onMouseDown={keepFocus}
      onClick={press}
    >
      {children}
    </Button>
  );
}

export function FindingNote({ desk, finding }: { desk: Desk; finding: Finding }): ReactNode {
  const fixes = finding.fixes.map((fix) => (
    <NoteButton key={fix.label} onClick={() => desk.setValues(fix.changes)}>
      {fix.label}
    </NoteButton>
  ));
  return (
    <Notice small tone={finding.severity === "error" ? "bad" : "warn"} actions={fixes}>
      {finding.message}
    </Notice>
  );
}

interface Props {
  desk: Desk;
  episode: Episode;
  field: Field;
}

function ClashNote({ desk, episode, field, clash }: Props & { clash: Clash }): ReactNode {
  const { verdict } = clash.change;
  const mine = verdict ? valueUnder(verdict, episode.draft?.[field.key]) : undefined;
  const words = mine === undefined ? "no value" : `“${valueText(field, mine, desk.answers.roster)}”`;
  const actions = (
    <>
      <NoteButton
        onClick={() =>
          desk.sheet.change([{ type: "verdict", episodeId: episode.id, field: field.key, verdict }])
        }
      >
        Use this one
      </NoteButton>
      <NoteButton onClick={() => desk.sheet.dismissClashOn(clash.change)}>Keep the other</NoteButton>
    </>
  );
  return (
    <Notice small tone="warn" actions={actions}>
      Another tab changed this field first, to what you see above. Here you gave it {words}.
    </Notice>
  );
}

/** What is wrong with a field, under it, each with its way out. */
export function FieldNotes(props: Props): ReactNode {
  const { desk, episode, field } = props;
  const clash = desk.clashes.find(
    ({ change }) => change.episodeId === episode.id && change.field === field.key,
  );
  return (
    <>
      {clash && <ClashNote {...props} clash={clash} />}
      {desk.assignment.sentBack?.comments
        .filter((comment) => comment.episodeId === episode.id && comment.field === field.key)
        .map(({ id, who, text }) => (
          <Notice key={id} small tone="accent">
            {who}: {text}
          </Notice>
        ))}
      {episode.findings
        .filter((finding) => finding.field === field.key)
        .map((finding) => (
          <FindingNote key={finding.message} desk={desk} finding={finding} />
        ))}
    </>
  );
}
