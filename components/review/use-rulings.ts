import { useIsMutating, useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { api, ApiError } from "@/lib/client/api";
import type { ReviewSheet } from "@/lib/pipeline/review/sheet";
import { type Choice, type Choices, pointOn, readPoint, withChoice } from "@/lib/protocols/review/points";

export type Cause = NonNullable<ReviewSheet["causes"][string]>;

export interface Rulings {
  choices: Choices;
  causes: ReviewSheet["causes"];
  /** Undefined takes a choice back. */
  choose: (point: string, choice: Choice | undefined) => void;
  noteCause: (point: string, cause: Cause | undefined) => void;
  /** Returns the point that it went back on. */
  undo: () => string | undefined;
  /** Calls `then` with the choices as they are once the part is verified. */
  pass: (part: string, then: (choices: Choices) => void) => void;
  isPassing: boolean;
  saving: "saved" | "saving" | "offline";
  error: Error | null;
}

/** Choices show at once and are sent in order, again and again while the server is away. */
export function useRulings(sheet: ReviewSheet): Rulings {
  const [choices, setChoices] = useState(sheet.choices);
  const [causes, setCauses] = useState(sheet.causes);
  const [undoable, setUndoable] = useState<{ point: string; choice: Choice | undefined }[]>([]);
  const [error, setError] = useState<Error | null>(null);
  const [isOffline, setOffline] = useState(false);
  const path = `/items/${sheet.clip.id}/review`;
  const voices = sheet.columns.filter(({ counts }) => counts).map(({ id }) => id);
  const inOrder = {
    mutationKey: [path],
    scope: { id: path },
    retry(_: number, failure: Error): boolean {
      const mayPass = failure instanceof ApiError && failure.isPassing;
      setOffline(mayPass);
      return mayPass;
    },
    retryDelay: 2000,
    onSuccess: () => setOffline(false),
    onError: setError,
  };
  const ruling = useMutation({
    ...inOrder,
    mutationFn: (body: object) => api("PUT", `${path}/ruling`, { body: { voices, ...body } }),
  });
  const passing = useMutation({
    ...inOrder,
    mutationFn: (body: object) => api("POST", `${path}/verification`, { body: { voices, ...body } }),
  });
  const isSaving = useIsMutating({ mutationKey: [path] }) > 0;

  useEffect(() => {
    if (!isSaving) return;
    const askFirst = (event: BeforeUnloadEvent): void => event.preventDefault();
    window.addEventListener("beforeunload", askFirst);
    return () => window.removeEventListener("beforeunload", askFirst);
  }, [isSaving]);

  function set(point: string, choice: Choice | undefined): void {
    setChoices((before) => withChoice(before, point, choice));
    setError(null);
    ruling.mutate({ point, choice: choice ?? null });
  }

  return {
    choices,
    causes,
    error,
    isPassing: passing.isPending,
    saving: isSaving ? (isOffline ? "offline" : "saving") : "saved",
    choose(point, choice) {
      if (passing.isPending) return;
      setUndoable((before) => [...before, { point, choice: choices[point] }]);
      set(point, choice);
    },
    noteCause(point, cause) {
      setCauses({ ...causes, [point]: cause });
      ruling.mutate({ point, cause: cause ?? null });
    },
    undo() {
      const last = undoable.at(-1);
      if (!last || passing.isPending) return undefined;
      setUndoable(undoable.slice(0, -1));
      set(last.point, last.choice);
      return last.point;
    },
    pass(part, then) {
      const seen = Object.fromEntries(
        Object.entries(choices).filter(([point]) => readPoint(point).part === part),
      );
      const passed = { ...choices, [pointOn(part, "verified")]: { value: null } };
      setError(null);
      passing.mutate(
        { part, choices: seen },
        {
          onSuccess() {
            setChoices(passed);
            then(passed);
          },
        },
      );
    },
  };
}
