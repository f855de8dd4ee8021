import type { ReactNode } from "react";
import { formatTime } from "@/lib/formats/time";
import type { Field } from "@/lib/protocols/field";
import { Button, keepFocus } from "../ui/button";
import { Kbd } from "../ui/kbd";
import type { Marking } from "./use-marking";
import type { Rating } from "./use-rating";

export const QUESTION_ID = "question";

interface Props {
  rating: Rating;
  marking: Marking;
}

function Tool({
  shortcut,
  onClick,
  children,
}: {
  shortcut?: string;
  onClick: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <Button small tabIndex={shortcut ? -1 : undefined} onMouseDown={keepFocus} onClick={onClick}>
      {children}
      {shortcut && <Kbd>{shortcut}</Kbd>}
    </Button>
  );
}

function RangeTools({ rating, marking }: Props): ReactNode {
  const { ranges } = rating;
  return (
    <>
      <Tool shortcut="W" onClick={marking.markWhole}>
        Whole video
      </Tool>
      {marking.from === undefined ? (
        <Tool shortcut="I" onClick={marking.begin}>
          From here
        </Tool>
      ) : (
        <Tool shortcut="O" onClick={marking.end}>
          From {formatTime(marking.from, 1)} to here
        </Tool>
      )}
      {marking.markAgain && (
        <Tool shortcut="E" onClick={marking.markAgain}>
          Same range
        </Tool>
      )}
      {ranges.length > 0 && (
        <Tool shortcut="X" onClick={() => rating.replaceRanges(ranges)}>
          Remove
        </Tool>
      )}
    </>
  );
}

function Question({ field, ...props }: Props & { field: Field }): ReactNode {
  const { rating } = props;
  // That a question has no answer yet needs no saying.
  const finding =
    rating.values[field.key] === undefined
      ? undefined
      : rating.findings.find((each) => each.field === field.key);
  return (
    <>
      <p id={QUESTION_ID} className="user-text min-h-11">
        {field.help}
      </p>
      <div className="flex flex-wrap gap-1.5">
        {finding?.fixes.map(({ label, changes }) => (
          <Tool key={label} onClick={() => rating.fix(changes)}>
            {label}
          </Tool>
        ))}
        <RangeTools {...props} />
      </div>
      <p role="status" className="min-h-5 text-sm font-medium text-warn">
        {finding?.message}
      </p>
    </>
  );
}

/** The cursor's question, always in one place, so that neither the eye nor the rows have to move. */
export function QuestionPanel(props: Props): ReactNode {
  const { field, findings } = props.rating;
  const isComplete = findings.every(({ severity }) => severity !== "error");
  return (
    <div className="flex min-h-37 shrink-0 flex-col gap-1 border-b px-4 pt-2.5 pb-1">
      <h2 className="text-lg font-semibold tracking-tight">
        {field?.label ?? (isComplete ? "All answered" : "Not finished yet")}
      </h2>
      {field ? (
        <Question field={field} {...props} />
      ) : (
        <p className="text-muted">
          {isComplete ? "Enter submits." : "Enter goes to what is missing."} ↑ goes back through your answers.
        </p>
      )}
    </div>
  );
}
