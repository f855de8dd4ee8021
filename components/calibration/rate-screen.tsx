"use client";

import { useMutation } from "@tanstack/react-query";
import { CircleCheck, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { counted } from "@/lib/formats/count";
import type { RatingTurn, TextToCompare } from "@/lib/pipeline/calibration/rating";
import { useTurn } from "../diagnostics/use-turn";
import { JsonRows } from "../qa/json-rows";
import { Section } from "../shell/section";
import { Button, ButtonLink, keepFocus } from "../ui/button";
import { useShortcuts } from "../ui/shortcuts";
import { EmptyState, ErrorNotice, Loaded } from "../ui/states";

interface Rated {
  text: TextToCompare;
  rating: number;
}

interface CardProps {
  text: TextToCompare;
  /** The rating that is being changed. */
  earlier: number | undefined;
  onRate: (rating: number) => void;
}

function TextCard({
  text: { label, meaning, known, reference, answer, scale },
  earlier,
  onRate,
}: CardProps): ReactNode {
  useShortcuts(
    scale.map((does, rating) => ({
      keys: [String(rating)],
      shown: String(rating),
      does,
      run: () => onRate(rating),
    })),
  );
  return (
    <Section title={label} intro={meaning}>
      <div aria-live="polite" className="grid gap-3 md:grid-cols-2">
        {Object.entries({ Reference: reference, "Answer to rate": answer }).map(([title, words]) => (
          <div key={title} className="rounded-lg bg-well p-4">
            <h3 className="mb-1 text-xs font-medium text-muted">{title}</h3>
            <p className="user-text text-base">{words}</p>
          </div>
        ))}
      </div>
      <div role="group" aria-label="Your rating" className="grid gap-2 sm:grid-cols-5">
        {scale.map((words, rating) => (
          <button
            key={rating}
            type="button"
            aria-current={rating === earlier || undefined}
            className="flex flex-col items-start gap-1 rounded-lg border border-edge p-3 text-left text-sm hover:bg-well aria-[current]:border-accent aria-[current]:bg-accent-soft"
            onMouseDown={keepFocus}
            onClick={() => onRate(rating)}
          >
            <span className="text-lg font-semibold">{rating}</span> {words}
          </button>
        ))}
      </div>
      <h3 className="text-xs font-medium text-muted">What the question gave</h3>
      <JsonRows object={known} />
    </Section>
  );
}

export function RateScreen({ projectId }: { projectId: string }): ReactNode {
  const path = `/projects/${projectId}/calibration-texts`;
  const turn = useTurn<RatingTurn>(path);
  const [last, setLast] = useState<Rated>();
  const [isChanging, setChanging] = useState(false);
  const send = useMutation({
    mutationFn: ({ text, rating }: Rated) => api("PUT", `${path}/${text.id}/rating`, { body: { rating } }),
    async onSuccess(_, rated) {
      if (!isChanging) await turn.refetch();
      setLast(rated);
      setChanging(false);
    },
  });
  const changing = isChanging ? last : undefined;
  const text = changing?.text ?? turn.data?.text;

  return (
    <Loaded query={turn}>
      {({ left }) => (
        <>
          <div className="flex min-h-8 flex-wrap items-center justify-between gap-2">
            <p role="status" className="text-sm text-muted">
              {left > 0 && `${counted(left, "text")} left. The keys 0 to 4 rate too.`}
            </p>
            {last && (
              <Button disabled={isChanging || send.isPending} onClick={() => setChanging(true)}>
                <Undo2 aria-hidden /> Change my last rating
              </Button>
            )}
          </div>
          <ErrorNotice error={send.error} />
          {text ? (
            <TextCard
              text={text}
              earlier={changing?.rating}
              onRate={(rating) => !send.isPending && send.mutate({ text, rating })}
            />
          ) : (
            <div className="card">
              <EmptyState
                icon={CircleCheck}
                title="No text is waiting for you"
                text="Texts on a clip where your own answer is still to come wait until you have given it."
              >
                <ButtonLink href={`/projects/${projectId}`}>Back to the project</ButtonLink>
              </EmptyState>
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}
