import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import { ScaleSteps } from "@/components/survey/choices";
import { Form, FormError, type FormValues, SelectField, TextField } from "@/components/ui/form";
import { api } from "@/lib/client/api";
import type { Progress } from "@/lib/pipeline/participants/steps";
import type { Option } from "@/lib/protocols/field";
import { AGES, EDUCATIONS, GENDERS } from "@/lib/protocols/profile/demographics";
import { ACCURACIES, STATEMENTS } from "@/lib/protocols/profile/mini-ipip";
import type { ProfileAnswers, ProfilePart } from "@/lib/protocols/profile/profile";
import { BigButton, Sheet, SheetActions } from "./sheet";

const STEPS = ACCURACIES.map((label, index) => ({ id: String(index + 1), label }));

function Choice({
  options,
  ...field
}: {
  name: string;
  label: string;
  options: readonly Option[];
}): ReactNode {
  return (
    <SelectField {...field}>
      <option value="">Prefer not to say</option>
      {options.map(({ id, label }) => (
        <option key={id} value={id}>
          {label}
        </option>
      ))}
    </SelectField>
  );
}

function Demographics({ error }: { error: Error | null }): ReactNode {
  return (
    <div className="grid gap-3.5 @md:grid-cols-2">
      <TextField name="age" label="Age in years" type="number" inputMode="numeric" {...AGES} error={error} />
      <Choice name="gender" label="Gender" options={GENDERS} />
      <Choice name="education" label="Highest education" options={EDUCATIONS} />
      <TextField name="country" label="Country you live in" maxLength={100} />
      <TextField name="firstLanguage" label="First language" maxLength={100} />
    </div>
  );
}

/** The form reads its answer from the hidden field. */
function Statement({ text }: { text: string }): ReactNode {
  const id = useId();
  const [chosen, setChosen] = useState<string>();
  return (
    <div role="radiogroup" aria-labelledby={id} className="flex flex-col gap-2 border-t pt-3">
      <p id={id}>{text}</p>
      <ScaleSteps options={STEPS} chosen={chosen} onChoose={setChosen} />
      <input type="hidden" name="miniIpip" value={chosen ?? ""} />
    </div>
  );
}

function BigFive(): ReactNode {
  return (
    <>
      <h2 className="mt-2 font-semibold">
        How accurately does each statement describe you, as you generally are now?
      </h2>
      {STATEMENTS.map(({ text }) => (
        <Statement key={text} text={text} />
      ))}
      <p className="text-sm text-muted">
        The statements are the Mini-IPIP (Donnellan, Oswald, Baird and Lucas 2006).
      </p>
    </>
  );
}

function answersIn(values: FormValues): ProfileAnswers {
  const given = (name: string): string | undefined => values.text(name).trim() || undefined;
  const accuracies = values.all("miniIpip").map((step) => (step ? Number(step) : null));
  return {
    age: given("age") === undefined ? undefined : Number(given("age")),
    gender: given("gender"),
    education: given("education"),
    country: given("country"),
    firstLanguage: given("firstLanguage"),
    miniIpip: accuracies.length > 0 ? accuracies : undefined,
  };
}

interface Props {
  path: string;
  parts: readonly ProfilePart[];
  onFinished: (progress: Progress) => unknown;
}

export function ProfileSheet({ path, parts, onFinished }: Props): ReactNode {
  const finish = useMutation({
    mutationFn: (body: ProfileAnswers) => api<Progress>("PUT", `${path}/profile`, { body }),
    onSuccess: onFinished,
  });
  return (
    <Sheet title="About you">
      <p>This last part is optional. Leave out whatever you like: you get your completion code either way.</p>
      <Form onSubmit={(values) => finish.mutate(answersIn(values))}>
        {parts.includes("demographics") && <Demographics error={finish.error} />}
        {parts.includes("big_five") && <BigFive />}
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
