import { type ReactNode, useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { OpenAssignment } from "@/lib/client/sitting";
import type { TextView } from "@/lib/pipeline/annotation/shown-item";
import { Notice } from "../ui/notice";
import { ItemText, ItemTextButton } from "./item-text";
import { focusQuestion, followEnter, typeInto } from "./question-focus";
import { StepBar } from "./step-bar";
import { StepList } from "./step-list";
import { StepQuestions } from "./step-questions";
import { HiddenField } from "./use-conduct";
import { useFormActivity } from "./use-form-activity";
import { keepStep, useStep } from "./use-step";
import { useSurvey } from "./use-survey";

interface Props {
  open: OpenAssignment<TextView>;
  /** Whether the answers are saved. */
  status: ReactNode;
  /** Word of what went wrong, which stays in sight. */
  notices: ReactNode;
  submitLabel: string;
  busy?: boolean;
  /** Called once every step is complete, and all that was typed is on the sheet. */
  onSubmit: () => void;
}

const AS_AUTHOR =
  "Answer for yourself, as you saw and felt it at the time. There are no right or wrong answers.";
const AS_OBSERVER =
  "Put yourself in the writer’s place, and answer as they would have. “I” and “you” mean the writer.";

/** One assignment's form, a stage at a time, beside its text. Give it the assignment's id as its key. */
export function SurveyForm({ open, status, notices, submitLabel, busy = false, onSubmit }: Props): ReactNode {
  const { assignment, sheet } = open;
  const survey = useSurvey(open);
  const { steps, form, faults } = survey;
  const [index, setIndex] = useStep(assignment.id, steps);
  const [showsLacks, setShowsLacks] = useState(false);
  const report = useFormActivity(sheet, form.annotation.id);
  const root = useRef<HTMLDivElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  const step = steps[index];
  const isLast = index === steps.length - 1;
  const [lacking] = step?.open.keys() ?? [];

  useEffect(() => {
    window.scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);

  function goTo(next: number): void {
    form.leaveText();
    report();
    flushSync(() => {
      setIndex(next);
      setShowsLacks(false);
    });
    heading.current?.focus({ preventScroll: true });
    heading.current?.parentElement?.scrollIntoView({ block: "start" });
  }

  function goOn(): void {
    if (lacking !== undefined || (isLast && faults.length > 0)) {
      flushSync(() => setShowsLacks(true));
      if (root.current && lacking !== undefined) focusQuestion(root.current, lacking);
    } else if (!isLast) {
      goTo(index + 1);
    } else if (!busy) {
      form.leaveText();
      report();
      keepStep(assignment.id, undefined);
      onSubmit();
    }
  }

  if (!step) return null;
  return (
    <div ref={root} data-survey className="@container w-full" onKeyDown={(event) => followEnter(event, goOn)}>
      <div className="mx-auto grid max-w-6xl grid-cols-1 gap-4 @4xl:grid-cols-[minmax(0,2fr)_minmax(0,3fr)] @4xl:gap-8">
        <ItemText assignment={assignment} />
        <div className="flex min-w-0 scroll-mt-3 flex-col gap-3">
          <StepList steps={steps} current={index} onGo={goTo} />
          <h2
            ref={heading}
            tabIndex={-1}
            onKeyDown={(event) =>
              root.current && lacking !== undefined && typeInto(root.current, lacking, event)
            }
            className="text-xl font-semibold tracking-tight outline-none"
          >
            <span className="block text-sm font-normal tracking-normal text-muted">
              Step {index + 1} of {steps.length}{" "}
            </span>
            {step.title}
          </h2>
          <Notice tone="accent">{assignment.kind === "own" ? AS_AUTHOR : AS_OBSERVER}</Notice>
          <div inert={busy} className="flex flex-col gap-3">
            <StepQuestions {...{ step, survey, showsLacks }} />
          </div>
          <HiddenField />
          {showsLacks && isLast && faults.length > 0 && <Notice tone="bad">{faults.join("\n")}</Notice>}
          <StepBar
            {...{ step, showsLacks, status, notices, busy }}
            onwardLabel={isLast ? submitLabel : "Next"}
            onBack={index > 0 ? () => goTo(index - 1) : undefined}
            onOnward={goOn}
          >
            <ItemTextButton assignment={assignment} />
          </StepBar>
        </div>
      </div>
    </div>
  );
}
