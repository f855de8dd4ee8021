import type { ReactNode } from "react";
import { Button } from "./button";

/** The end of a form that stays on screen after it is saved. */
export function SaveRow({ save }: { save: { isPending: boolean; isSuccess: boolean } }): ReactNode {
  return (
    <div className="flex items-center gap-3">
      <Button type="submit" variant="primary" busy={save.isPending}>
        Save
      </Button>
      <span role="status" className="text-sm text-good">
        {save.isSuccess && "Saved"}
      </span>
    </div>
  );
}
