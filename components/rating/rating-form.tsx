import clsx from "clsx";
import { Ban, Check } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { fieldsOf, type Stage } from "@/lib/protocols/field";
import { stageIndexOf } from "@/lib/protocols/steps";
import type { Playback } from "../player/playback";
import { Button, keepFocus } from "../ui/button";
import { Kbd } from "../ui/kbd";
import { EmptyState } from "../ui/states";
import { errorOf, reachableFields } from "./moves";
import { QuestionPanel } from "./question-panel";
import { QuestionRow } from "./question-row";
import type { HandingIn } from "./use-handing-in";
import type { Marking } from "./use-marking";
import type { Rating } from "./use-rating";

interface Props {
  rating: Rating;
  marking: Marking;
  handingIn: HandingIn;
  playback: Playback;
}

function StageTab({
  rating,
  stage,
  shown,
}: {
  rating: Rating;
  stage: Stage;
  shown: Stage | undefined;
}): ReactNode {
  const keys = fieldsOf([stage]).map(({ key }) => key);
  const due = keys.find((key) => errorOf(rating.findings, key));
  const number = rating.form.indexOf(stage) + 1;
  return (
    <button
      type="button"
      aria-current={stage === shown ? "step" : undefined}
      disabled={!reachableFields(rating).some(({ key }) => key === keys[0])}
      onMouseDown={keepFocus}
      onClick={() => rating.goTo(due ?? keys[0] ?? null)}
      className={clsx(
        "-mb-px flex h-9 items-center gap-1.5 border-b-2 px-2 text-sm font-medium disabled:opacity-45",
        stage === shown ? "border-accent" : "border-transparent text-muted",
      )}
    >
      {stage.title ? `${number}. ${stage.title}` : `Step ${number}`}
      {due === undefined && <Check role="img" aria-label="complete" className="size-3.5 text-good" />}
    </button>
  );
}

/** It takes the focus in place of its button, so that Space still plays the video. */
function FormEnd({ rating, handingIn }: Props): ReactNode {
  const { cursor, assignment, field } = rating;
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!field) element.current?.focus();
  }, [cursor, field]);

  return (
    <div
      ref={element}
      role="group"
      aria-label="End of the form"
      tabIndex={-1}
      className="flex shrink-0 justify-end border-t p-2 outline-none"
    >
      <Button variant={field ? "plain" : "primary"} onMouseDown={keepFocus} onClick={handingIn.submit}>
        {assignment.kind === "revision" ? "Submit changes" : "Submit and next"}
        <Kbd>{field ? "Ctrl Enter" : "Enter"}</Kbd>
      </Button>
    </div>
  );
}

function Unratable({ rating, reason }: { rating: Rating; reason: string }): ReactNode {
  function rate(): void {
    rating.sheet.change([{ type: "unsuitable", reason: null }]);
    rating.goTo(rating.cursor.field);
  }
  return (
    <EmptyState icon={Ban} title="Cannot be rated" text={reason}>
      <Button onClick={rate}>Rate it after all</Button>
    </EmptyState>
  );
}

/** One stage at a time, so that no answer is given with another stage's in sight. */
function Stages({ rating, marking, playback }: Props): ReactNode {
  const { form, field } = rating;
  const shown = field ? form[stageIndexOf(form, field.key)] : form.at(-1);
  return (
    <>
      <nav aria-label="Stages" className="flex shrink-0 flex-wrap gap-x-2 border-b px-2">
        {form.map((stage) => (
          <StageTab key={stage.key} {...{ rating, stage, shown }} />
        ))}
      </nav>
      <QuestionPanel rating={rating} marking={marking} />
      <div className="min-h-0 flex-1 overflow-y-auto px-2 py-1">
        {shown?.groups.map(({ caption, fields }, index) => (
          <div key={`${shown.key} ${index}`}>
            {caption && <h3 className="px-2 pt-1.5 text-xs font-medium text-muted">{caption}</h3>}
            {fields.map((each) => (
              <QuestionRow key={each.key} rating={rating} field={each} playback={playback} />
            ))}
          </div>
        ))}
      </div>
    </>
  );
}

export function RatingForm(props: Props): ReactNode {
  const { unsuitable } = props.rating.answers;
  return (
    <div className="card flex min-h-0 flex-1 flex-col">
      {unsuitable === null ? <Stages {...props} /> : <Unratable rating={props.rating} reason={unsuitable} />}
      <FormEnd {...props} />
    </div>
  );
}
