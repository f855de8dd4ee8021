import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState, useSyncExternalStore } from "react";
import { MarkdownView } from "@/components/guidelines/markdown-view";
import { HiddenField, useConduct } from "@/components/survey/use-conduct";
import { Notice } from "@/components/ui/notice";
import { ErrorNotice } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { DraftSaver } from "@/lib/client/draft-saver";
import { counted } from "@/lib/formats/count";
import type { StepNamed } from "@/lib/pipeline/participants/steps";
import { MAX_TEXT_LENGTH } from "@/lib/protocols/value";
import { wordsOf } from "@/lib/protocols/words";
import { BigButton, Sheet, SheetActions } from "./sheet";

interface Props {
  /** The participation's. */
  id: string;
  step: StepNamed<"write">;
  noun: string;
  onApproved: () => Promise<unknown>;
}

function Questions({ questions }: { questions: readonly string[] }): ReactNode {
  if (questions.length === 0) return null;
  return (
    <section aria-label="Follow-up questions" className="rounded-lg bg-accent-soft p-3">
      <p className="text-sm font-medium">
        An AI model suggests these questions. Answer any in your text, or none.
      </p>
      <ul className="mt-1.5 flex list-disc flex-col gap-1 ps-5">
        {questions.map((question) => (
          <li key={question} className="user-text">
            {question}
          </li>
        ))}
      </ul>
    </section>
  );
}

interface EditorProps extends Pick<Props, "step" | "noun"> {
  saver: DraftSaver;
  questions: readonly string[];
  onDone: () => void;
}

function Editor({ step: { prompt, minWords }, noun, saver, questions, onDone }: EditorProps): ReactNode {
  const { text, isSaved, trouble } = useSyncExternalStore(saver.subscribe, saver.getState, saver.getState);
  const [showsLack, setShowsLack] = useState(false);
  const takeConduct = useConduct();
  const words = wordsOf(text).length;
  const isShort = words < minWords;
  const saving = trouble ? "Not saved yet" : "Saving…";
  return (
    <Sheet title={`Write your ${noun}`}>
      <MarkdownView text={prompt} />
      <Questions questions={questions} />
      <div>
        <textarea
          dir="auto"
          rows={9}
          aria-label={`Your ${noun}`}
          maxLength={MAX_TEXT_LENGTH}
          value={text}
          onChange={(event) => saver.type(event.target.value, takeConduct())}
          onBlur={() => void saver.flush()}
          className="control block field-sizing-content min-h-56"
        />
        <p className="mt-1 flex justify-between gap-3 text-sm text-muted">
          <span>
            {isShort ? `${words} of at least ${counted(minWords, "word")}` : counted(words, "word")}
          </span>
          <span data-testid="save-status">{text !== "" && (isSaved ? "Saved" : saving)}</span>
        </p>
      </div>
      <HiddenField />
      {trouble && <Notice tone="warn">Your text is kept in this browser. {trouble.message}</Notice>}
      {showsLack && isShort && (
        <Notice tone="bad">Please write {counted(minWords - words, "more word")}.</Notice>
      )}
      <SheetActions>
        <BigButton variant="primary" onClick={() => (isShort ? setShowsLack(true) : onDone())}>
          Continue
        </BigButton>
      </SheetActions>
    </Sheet>
  );
}

/** The author writes, reads it over, and approves it. A model's questions come beside that, and nothing waits for them. */
export function WritingStep({ id, step, noun, onApproved }: Props): ReactNode {
  const path = `/participations/${id}`;
  const [saver] = useState(
    () => new DraftSaver(id, step.draft, (body) => api("PUT", `${path}/draft`, { body })),
  );
  const [readOver, setReadOver] = useState<string>();
  const [questions, setQuestions] = useState(step.questions);
  const ask = useMutation<{ questions: string[] | null }, Error, string>({
    async mutationFn() {
      await saver.flush();
      return api("POST", `${path}/questions`);
    },
    onSuccess: (reply) => setQuestions((earlier) => reply.questions ?? earlier),
  });
  const approve = useMutation({
    mutationFn: () => saver.handIn((body) => api("PUT", `${path}/text`, { body })),
    onSuccess: onApproved,
  });
  // An earlier visit may have left text unsent.
  useEffect(() => void saver.flush(), [saver]);

  function review(): void {
    const { text } = saver.state;
    setReadOver(text);
    if (step.mayAsk && text !== ask.variables) ask.mutate(text);
  }

  if (readOver === undefined) return <Editor {...{ step, noun, saver, questions }} onDone={review} />;
  return (
    <Sheet title={`Read your ${noun} over`}>
      <p className="user-text rounded-lg bg-well p-3">{readOver.trim()}</p>
      <p className="text-muted">
        Others will read exactly this text. Once you approve it, you cannot change it.
      </p>
      <ErrorNotice error={approve.error} />
      <SheetActions>
        <BigButton disabled={approve.isPending} onClick={() => setReadOver(undefined)}>
          Change or add to it
        </BigButton>
        <BigButton variant="primary" busy={approve.isPending} onClick={() => approve.mutate()}>
          Approve this text
        </BigButton>
      </SheetActions>
      {/* Below the buttons, which must not move under a thumb when the questions come. */}
      <div aria-live="polite" className="empty:hidden">
        {ask.isPending ? (
          <p className="text-sm text-muted">Looking for questions that could help you add to it…</p>
        ) : (
          <Questions questions={questions} />
        )}
      </div>
    </Sheet>
  );
}
