import { useState } from "react";
import type { FormValues } from "@/lib/protocols/diagnostics";

export interface TypedAnswer {
  values: FormValues;
  set: (field: string, given: readonly string[]) => void;
  forget: () => void;
}

function read(key: string): FormValues {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "{}") as FormValues;
  } catch {
    return {};
  }
}

function keep(key: string, values: FormValues | undefined): void {
  try {
    if (values) localStorage.setItem(key, JSON.stringify(values));
    else localStorage.removeItem(key);
  } catch (error) {
    console.warn("This browser cannot keep a half-typed answer.", error);
  }
}

/** Kept at every key, under the person too: a question can pass to someone who uses the same browser. */
export function useTypedAnswer(userId: string, questionId: string): TypedAnswer {
  const key = `undertone-answer/${userId}/${questionId}`;
  const [values, setValues] = useState(() => read(key));
  return {
    values,
    set(field, given) {
      const changed = { ...values, [field]: given };
      setValues(changed);
      keep(key, changed);
    },
    forget: () => keep(key, undefined),
  };
}
