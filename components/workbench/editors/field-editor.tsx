import {
  type FocusEvent,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from "react";
import type { Playback } from "@/components/player/playback";
import { isComposing } from "@/components/ui/shortcuts";
import { halfTyped, keepHalfTyped } from "@/lib/client/half-typed";
import type { Field, FieldValue } from "@/lib/protocols/field";
import { sameValue } from "@/lib/protocols/value";
import { type Episode, verdictWith } from "../episodes";
import type { Desk } from "../use-desk";
import { EditorButtons } from "./editor-buttons";
import { enteredValue } from "./entered-value";
import { ValueInput } from "./value-input";

interface Props {
  desk: Desk;
  episode: Episode;
  field: Field;
  playback: Playback;
}

/** Enter saves and moves on, Escape discards, and leaving any other way keeps what was typed. */
export function FieldEditor({ desk, episode, field, playback }: Props): ReactNode {
  const [initial] = useState(episode.values[field.key]);
  const address = { assignmentId: desk.assignment.id, episodeId: episode.id, field: field.key };
  const [held, setHeld] = useState(() => halfTyped(address) ?? initial);
  const [fault, setFault] = useState<string>();
  const settled = useRef(false);
  const editor = useRef<HTMLDivElement>(null);

  function hold(value: FieldValue): void {
    setHeld(value);
    keepHalfTyped(address, value);
  }

  function settle(): void {
    settled.current = true;
    keepHalfTyped(address, undefined);
  }

  function save(value: FieldValue | undefined): void {
    const entered = enteredValue(field, value);
    if ("fault" in entered) {
      setFault(entered.fault);
      return;
    }
    settle();
    desk.judge(field, verdictWith(episode, field, entered.value));
  }

  function cancel(): void {
    settle();
    desk.goTo({ episodeId: episode.id, field: field.key });
  }

  /** Merely opening a draft and leaving it is no verdict. */
  function keep(): boolean {
    const entered = enteredValue(field, held);
    if (settled.current || held === initial) return true;
    if ("fault" in entered) {
      setFault(entered.fault);
      return false;
    }
    keepHalfTyped(address, undefined);
    if (!sameValue(entered.value, episode.values[field.key]))
      desk.setVerdict(field, verdictWith(episode, field, entered.value));
    return true;
  }

  const keepOnLeaving = useEffectEvent(keep);
  useEffect(() => {
    const workbench = editor.current?.closest("main");
    return () => {
      // Where the whole workbench goes, the person has not left the field, and the text stays half-typed.
      if (workbench?.isConnected) keepOnLeaving();
    };
  }, []);

  function onBlur(event: FocusEvent): void {
    if (event.currentTarget.contains(event.relatedTarget) || settled.current) return;
    // Someone who goes to another window, to look a word up, has given no verdict, and comes back to the open editor.
    if (document.hasFocus() && keep()) desk.closeEditor();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event) || event.defaultPrevented) return;
    if (event.key === "Escape") cancel();
    if (event.key !== "Enter" || event.shiftKey || event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    if (!event.repeat) save(held);
  }

  return (
    <div
      ref={editor}
      data-own-keys
      onBlur={onBlur}
      onKeyDown={onKeyDown}
      onClick={(event) => event.stopPropagation()}
      className="flex flex-col gap-1.5 py-0.5"
    >
      <ValueInput
        field={field}
        value={held}
        context={desk.context}
        playback={playback}
        onChange={hold}
        onAddPerson={desk.addPerson}
        onPick={save}
      />
      <EditorButtons saveLabel="Save" fault={fault} onSave={() => save(held)} onCancel={cancel} />
    </div>
  );
}
