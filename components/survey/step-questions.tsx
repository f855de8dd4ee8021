import type { ReactNode } from "react";
import { fieldsOf } from "@/lib/protocols/field";
import type { Step } from "@/lib/protocols/questionnaire";
import { Kbd } from "../ui/kbd";
import { Question } from "./question";
import type { Survey } from "./use-survey";

interface Props {
  step: Step;
  survey: Survey;
  showsLacks: boolean;
}

function KeyHints({ step }: Pick<Props, "step">): ReactNode {
  const kinds = new Set(fieldsOf([step.stage]).map(({ kind }) => kind));
  return (
    <p
      aria-hidden
      className="hidden flex-wrap items-center gap-1.5 text-xs text-muted @4xl:pointer-fine:flex"
    >
      <Kbd>Tab</Kbd> moves on ·{kinds.has("choice") && " a number answers and moves on ·"}
      {kinds.has("set") && (
        <>
          <Kbd>Space</Kbd> ticks ·
        </>
      )}
      <Kbd>Ctrl Enter</Kbd> ends the step
    </p>
  );
}

export function StepQuestions({ step, survey, showsLacks }: Props): ReactNode {
  return (
    <>
      <KeyHints step={step} />
      {step.stage.groups.map(({ caption, fields }, index) => (
        <div key={index} className="flex flex-col gap-2.5">
          {caption && <h3 className="mt-2 text-sm font-semibold text-muted">{caption}</h3>}
          {fields.map((field) => (
            <Question
              key={field.key}
              field={field}
              survey={survey}
              lack={showsLacks ? step.open.get(field.key) : undefined}
            />
          ))}
        </div>
      ))}
    </>
  );
}
