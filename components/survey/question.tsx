import clsx from "clsx";
import { type ReactNode, useId } from "react";
import type { Field } from "@/lib/protocols/field";
import { asList, asText, MAX_TEXT_LENGTH } from "@/lib/protocols/value";
import { valueUnder } from "@/lib/protocols/verdict";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { AnyOf, OneOf, ScaleSteps } from "./choices";
import type { Survey } from "./use-survey";

interface Props {
  field: Field;
  survey: Survey;
  /** What it lacks, once the person has tried to go on. */
  lack: string | undefined;
}

const ROLES: Partial<Record<Field["kind"], string>> = { choice: "radiogroup", set: "group" };

function Control({ field, survey, lack, id }: Props & { id: string }): ReactNode {
  const { key } = field;
  const { form, values } = survey;
  const onChange = (value: string | string[] | undefined): void => survey.answer(key, value);
  switch (field.kind) {
    case "text":
      return (
        <textarea
          dir="auto"
          rows={3}
          aria-labelledby={`${id}-question`}
          aria-describedby={lack && `${id}-lack`}
          aria-invalid={lack !== undefined}
          aria-required={survey.isRequired(field)}
          maxLength={MAX_TEXT_LENGTH}
          value={form.textOf(key)}
          onChange={(event) => form.type(key, event.target.value)}
          onBlur={() => form.leaveText()}
          // Below 16 px, an iPhone zooms in on the box.
          className="control block field-sizing-content min-h-22 scroll-my-24 text-[16px] leading-6"
        />
      );
    case "choice": {
      const Choice = field.ordered ? ScaleSteps : OneOf;
      return <Choice options={survey.optionsOf(field)} chosen={asText(values[key])} onChoose={onChange} />;
    }
    case "set": {
      const none = { isSaid: form.none.has(key), say: () => form.sayNone(key) };
      return (
        <AnyOf
          options={survey.optionsOf(field)}
          chosen={asList(values[key])}
          onChange={onChange}
          none={survey.isRequired(field) ? undefined : none}
        />
      );
    }
    default:
      return <Notice tone="bad">This form cannot ask for a field of the kind “{field.kind}”.</Notice>;
  }
}

function ClashNotice({ field, survey }: Omit<Props, "lack">): ReactNode {
  const change = survey.clashes.find((clash) => clash.change.field === field.key)?.change;
  if (!change) return null;
  const mine = change.verdict ? valueUnder(change.verdict, undefined) : undefined;
  const actions = (
    <>
      <Button small onClick={() => survey.answer(field.key, mine)}>
        Use my answer from here
      </Button>
      <Button small onClick={() => survey.dismissClashOn(change)}>
        Keep this one
      </Button>
    </>
  );
  return (
    <Notice tone="warn" actions={actions}>
      This answer comes from another tab or device, which saved first.
      {field.kind === "text" && `\nHere, you wrote: ${asText(mine) ?? "nothing"}`}
    </Notice>
  );
}

/** A field's `help` is its question. Its short label would steer the answer, and give an attention check away. */
export function Question(props: Props): ReactNode {
  const { field, survey, lack } = props;
  const id = useId();
  const role = ROLES[field.kind];
  const isOptional = field.kind !== "set" && !survey.isRequired(field);
  return (
    <div
      data-question={field.key}
      role={role}
      aria-labelledby={role && `${id}-question`}
      aria-describedby={role && lack && `${id}-lack`}
      className={clsx("card @container flex scroll-mt-3 flex-col gap-2.5 p-3 @lg:p-4", lack && "border-warn")}
    >
      <p id={`${id}-question`} className="user-text text-[15px] font-medium">
        {field.help || field.label}
        {isOptional && <span className="font-normal text-muted"> (optional)</span>}
        {field.kind === "set" && <span className="font-normal text-muted"> Tick all that apply.</span>}
      </p>
      {lack && (
        <p id={`${id}-lack`} className="text-sm font-medium text-warn">
          {lack}
        </p>
      )}
      <Control {...props} id={id} />
      <ClashNotice field={field} survey={survey} />
    </div>
  );
}
