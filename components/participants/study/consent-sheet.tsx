import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { MarkdownView } from "@/components/guidelines/markdown-view";
import { Form, FormError, TextField } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { api, ApiError } from "@/lib/client/api";
import { counted } from "@/lib/formats/count";
import type { Arrival, Welcome } from "@/lib/pipeline/participants/arrival";
import type { ProlificParameters } from "@/lib/pipeline/participants/prolific";
import { BigButton, Sheet, SheetActions } from "./sheet";

interface Props {
  path: string;
  parameters: ProlificParameters;
  welcome: Welcome;
  onAnswered: (arrival: Arrival) => void;
  /** The lead has changed the text since it was shown. */
  onOutdated: () => unknown;
}

function taskOf({ role, itemsEach, nouns, usesModel }: Welcome): string {
  if (role === "observer")
    return `You will read ${counted(itemsEach, nouns.item)} and answer questions about each.`;
  const model = usesModel
    ? " What you write is also sent to an AI model, which suggests questions for you."
    : "";
  return `You will write one ${nouns.item}, which other people will read, and answer questions about it.${model}`;
}

export function ConsentSheet({ path, parameters, welcome, onAnswered, onOutdated }: Props): ReactNode {
  const [hasDeclined, setDeclined] = useState(false);
  const agree = useMutation({
    mutationFn: (given: ProlificParameters) =>
      api<Arrival>("POST", `${path}/consent`, { body: { ...given, version: welcome.consent.version } }),
    onSuccess: onAnswered,
    onError: (error) => error instanceof ApiError && error.status === 409 && onOutdated(),
  });

  if (hasDeclined) {
    return (
      <Sheet title="You are not taking part">
        <p>Nothing about you has been stored, and you can close this page.</p>
        {parameters.PROLIFIC_PID && (
          <p>Please return the study on Prolific, so that your place goes to someone else.</p>
        )}
        <SheetActions>
          <BigButton onClick={() => setDeclined(false)}>Read it again</BigButton>
        </SheetActions>
      </Sheet>
    );
  }
  return (
    <Sheet title="Before you take part">
      {welcome.isTrial && (
        <Notice tone="warn">
          You are signed in as a lead, so this is a trial. It reaches no result and no export.
        </Notice>
      )}
      <p>{taskOf(welcome)}</p>
      <div className="border-y py-4">
        <MarkdownView text={welcome.consent.text} />
      </div>
      <Form
        onSubmit={(values) =>
          agree.mutate(
            welcome.asksProlificId
              ? { ...parameters, PROLIFIC_PID: values.text("PROLIFIC_PID") }
              : parameters,
          )
        }
      >
        {welcome.asksProlificId && (
          <TextField
            name="PROLIFIC_PID"
            label="Your Prolific ID"
            required
            autoCapitalize="none"
            maxLength={200}
            error={agree.error}
          />
        )}
        <FormError error={agree.error} fields={welcome.asksProlificId ? ["PROLIFIC_PID"] : []} />
        <SheetActions>
          <BigButton type="submit" variant="primary" busy={agree.isPending}>
            I agree, and want to take part
          </BigButton>
          <BigButton disabled={agree.isPending} onClick={() => setDeclined(true)}>
            I do not agree
          </BigButton>
        </SheetActions>
      </Form>
    </Sheet>
  );
}
