import type { ReactNode } from "react";
import { counted } from "@/lib/formats/count";
import { Notice } from "../ui/notice";

interface Props {
  count: number;
  of: number;
  noun: string;
}

/** For records that stand among people's, and that no person gave. */
export function ModelLabelledNotice({ count, of, noun }: Props): ReactNode {
  if (count === 0) return null;
  return (
    <Notice tone="warn">
      Model-labelled, and counted here with people’s: {count.toLocaleString("en")} of {counted(of, noun)}.
    </Notice>
  );
}
