import { useMutation } from "@tanstack/react-query";
import { type ChangeEvent, type ReactNode, useId } from "react";
import { type TypedAnswer, useTypedAnswer } from "@/components/baseline/use-typed-answer";
import { ScaleSteps } from "@/components/survey/choices";
import { Form, FormError, SelectField, TextField } from "@/components/ui/form";
import { api } from "@/lib/client/api";
import type { Progress } from "@/lib/pipeline/participants/steps";
import type { Option } from "@/lib/protocols/field";
import { AGES, EDUCATIONS, GENDERS } from "@/lib/protocols/profile/demographics";
import { ACCURACIES, STATEMENTS } from "@/lib/protocols/profile/mini-ipip";
import type { ProfileAnswers, ProfilePart } from "@/lib/protocols/profile/profile";
import { BigButton, Sheet, SheetActions } from "./sheet";

const STEPS = ACCURACIES.map((label, index) => ({ id: String(index + 1), label }));

function Choices({ options }: { options: readonly Option[] }): ReactNode {
  return [{ id: "", label: "Prefer not to say" }, ...options].map(({ id, label }) => (
    <option key={id} value={id}>
      {label}
    </option>
  ));
}

interface Bound {
  name: string;
  value: string;
  onChange: (event: ChangeEvent<HTMLInputElement | HTMLSelectElement>) => void;
}

function Demographics({ typed, error }: { typed: TypedAnswer; error: Error | null }): ReactNode {
  const field = (name: string): Bound => ({
    name,
    value: typed.values[name]?.[0] ?? "",
    onChange: ({ target }) => typed.set(name, [target.value]),
  });
  return (
    <div className="grid gap-3.5 @md:grid-cols-2">
      <TextField
        {...field("age")}
        label="Age in years"
        type="number"
        inputMode="numeric"
        {...AGES}
        error={error}
      />
      <SelectField {...field("gender")} label="Gender">
        <Choices options={GENDERS} />
      </SelectField>
      <SelectField {...field("education")} label="Highest education">
        <Choices options={EDUCATIONS} />
      </SelectField>
      <TextField {...field("country")} label="Country you live in" maxLength={100} />
      <TextField {...field("firstLanguage")} label="First language" maxLength={100} />
    </div>
  );
}

function Statement({ text, typed }: { text: string; typed: TypedAnswer }): ReactNode {
  const id = useId();
  return (
    <div role="radiogroup" aria-labelledby={id} className="flex flex-col gap-2 border-t pt-3">
      <p id={id}>{text}</p>
      <ScaleSteps
        options={STEPS}
        chosen={typed.values[text]?.[0]}
        onChoose={(step) => typed.set(text, [step])}
      />
    </div>
  );
}

function BigFive({ typed }: { typed: TypedAnswer }): ReactNode {
  return (
    <>
      <h2 className="mt-2 font-semibold">
        How accurately does each statement describe you, as you generally are now?
      </h2>
      <p className="text-sm text-muted @lg:hidden">
        {STEPS.map(({ id, label }) => `${id}\u00a0${label}`).join(", ")}.
      </p>
      {STATEMENTS.map(({ text }) => (
        <Statement key={text} {...{ text, typed }} />
      ))}
      <p className="text-sm text-muted">
        The statements are the Mini-IPIP (Donnellan, Oswald, Baird and Lucas 2006).
      </p>
    </>
  );
}

function answersIn({ values }: TypedAnswer): ProfileAnswers {
  const given = (name: string): string | undefined => values[name]?.[0]?.trim() || undefined;
  const number = (name: string): number | undefined => (given(name) ? Number(given(name)) : undefined);
  return {
    age: number("age"),
    gender: given("gender"),
    education: given("education"),
    country: given("country"),
    firstLanguage: given("firstLanguage"),
    miniIpip: STATEMENTS.map(({ text }) => number(text) ?? null),
  };
}

interface Props {
  /** The participation's. */
  id: string;
  parts: readonly ProfilePart[];
  onFinished: (progress: Progress) => unknown;
}

/** The answers wait in the browser, so that the server never has those of someone who finishes without them. */
export function ProfileSheet({ id, parts, onFinished }: Props): ReactNode {
  const typed = useTypedAnswer(id, "profile");
  const finish = useMutation({
    mutationFn: (body: ProfileAnswers) => api<Progress>("PUT", `/participations/${id}/profile`, { body }),
    onSuccess(progress) {
      typed.forget();
      return onFinished(progress);
    },
  });
  return (
    <Sheet title="About you">
      <p>This last part is optional. Leave out whatever you like: you get your completion code either way.</p>
      <Form onSubmit={() => finish.mutate(answersIn(typed))}>
        {parts.includes("demographics") && <Demographics typed={typed} error={finish.error} />}
        {parts.includes("big_five") && <BigFive typed={typed} />}
        <FormError error={finish.error} fields={["age"]} />
        <SheetActions>
          <BigButton type="submit" variant="primary" busy={finish.isPending}>
            Save and finish
          </BigButton>
          <BigButton disabled={finish.isPending} onClick={() => finish.mutate({})}>
            Finish without these
          </BigButton>
        </SheetActions>
      </Form>
    </Sheet>
  );
}
