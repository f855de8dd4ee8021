import type { ReactNode } from "react";
import type { FieldValue } from "@/lib/protocols/field";
import { valueUnder } from "@/lib/protocols/verdict";
import { valueText } from "../chain/value-view";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { fieldsIn } from "./moves";
import type { Rating } from "./use-rating";

/** Answers that lost to ones given in another tab. */
export function ClashNotices({ rating }: { rating: Rating }): ReactNode {
  return rating.clashes.map(({ id, change }) => {
    const field = fieldsIn(rating).find(({ key }) => key === change.field);
    if (!field) return null;
    const mine = change.verdict ? valueUnder(change.verdict, undefined) : undefined;
    const words = (value: FieldValue | undefined): string =>
      value === undefined ? "no answer" : `“${valueText(field, value, [])}”`;
    const actions = (
      <>
        <Button small onClick={() => rating.sheet.dismissClashOn(change)}>
          Keep that
        </Button>
        <Button
          small
          onClick={() => {
            rating.sheet.dismissClashOn(change);
            rating.keep(field, mine);
          }}
        >
          Use this one
        </Button>
      </>
    );
    return (
      <Notice key={id} tone="warn" actions={actions}>
        {field.label} got {words(rating.values[field.key])} in another tab, and {words(mine)} here.
      </Notice>
    );
  });
}
