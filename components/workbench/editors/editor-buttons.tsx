import type { ReactNode } from "react";
import { Button, keepFocus } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";

interface Props {
  saveLabel: string;
  fault: string | undefined;
  onSave: () => void;
  onCancel: () => void;
}

export function EditorButtons({ saveLabel, fault, onSave, onCancel }: Props): ReactNode {
  return (
    <div className="flex items-center gap-1.5">
      <Button small variant="primary" onMouseDown={keepFocus} onClick={onSave}>
        {saveLabel} <Kbd>Enter</Kbd>
      </Button>
      <Button small variant="quiet" onMouseDown={keepFocus} onClick={onCancel}>
        Cancel <Kbd>Esc</Kbd>
      </Button>
      {fault && (
        <span role="alert" className="text-xs text-bad">
          {fault}
        </span>
      )}
    </div>
  );
}
