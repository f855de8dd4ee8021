import { counted } from "@/lib/formats/count";
import type { VariantView } from "@/lib/pipeline/variant/variants";
import type { VariableProtocol, VariantFault } from "@/lib/protocols/variant/faults";
import type { Uses } from "@/lib/protocols/variant/usage";
import type { Variant } from "@/lib/protocols/variant/variant";

/** What each part of the page works on. */
export interface Editor {
  protocol: VariableProtocol;
  saved: VariantView;
  /** With the changes that are not saved yet. */
  variant: Variant;
  faults: readonly VariantFault[];
  change: (variant: Variant) => void;
}

export function faultAt(faults: readonly VariantFault[], path: string): string | undefined {
  return faults.find(({ field }) => field === path)?.message;
}

/** `3 answers, 5 drafted, 2 verified`. Empty where there are none. */
export function describeUses({ answers, drafted, verified }: Uses): string {
  const parts = [
    answers > 0 && counted(answers, "answer"),
    drafted > 0 && `${drafted.toLocaleString("en")} drafted`,
    verified > 0 && `${verified.toLocaleString("en")} verified`,
  ];
  return parts.filter(Boolean).join(", ");
}
