"use client";

import type { KeyboardEvent, ReactNode } from "react";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { Form } from "./form";
import { Kbd } from "./kbd";
import { keyName } from "./shortcuts";

interface Props {
  title: string;
  intro: string;
  reasons: readonly string[];
  /** The button beside a reason in one's own words. */
  verb: string;
  onChoose: (reason: string) => void;
  onClose: () => void;
}

/** Asks why: one key for a usual reason, or one's own words. */
export function ReasonDialog({ title, intro, reasons, verb, onChoose, onClose }: Props): ReactNode {
  function choose(reason: string): void {
    if (reason.trim() === "") return;
    onClose();
    onChoose(reason.trim());
  }

  function chooseByNumber(event: KeyboardEvent): void {
    const reason = reasons[Number(keyName(event)) - 1];
    if (reason === undefined) return;
    event.preventDefault();
    choose(reason);
  }

  return (
    <Dialog title={title} intro={intro} onClose={onClose}>
      <div className="flex flex-col gap-1.5" onKeyDown={chooseByNumber}>
        {reasons.map((reason, index) => (
          <Button key={reason} className="justify-start! font-normal" onClick={() => choose(reason)}>
            <Kbd>{index + 1}</Kbd>
            {reason}
          </Button>
        ))}
      </div>
      <Form className="mt-3 flex-row! gap-2!" onSubmit={(values) => choose(values.text("reason"))}>
        <input
          name="reason"
          required
          maxLength={2000}
          aria-label="Another reason"
          placeholder="Another reason"
          dir="auto"
          className="control h-8 text-sm"
        />
        <Button type="submit" variant="primary">
          {verb}
        </Button>
      </Form>
    </Dialog>
  );
}
