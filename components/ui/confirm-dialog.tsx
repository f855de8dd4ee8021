import type { ReactNode } from "react";
import { Button } from "./button";
import { Dialog, DialogActions } from "./dialog";

interface Props {
  title: string;
  intro: string;
  verb: string;
  onConfirm: () => void;
  onClose: () => void;
}

export function ConfirmDialog({ title, intro, verb, onConfirm, onClose }: Props): ReactNode {
  function confirm(): void {
    onClose();
    onConfirm();
  }

  return (
    <Dialog title={title} intro={intro} onClose={onClose}>
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button variant="danger" onClick={confirm}>
          {verb}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
