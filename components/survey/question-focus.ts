import type { KeyboardEvent } from "react";
import { isComposing, keyName } from "../ui/shortcuts";

const QUESTION = "[data-question]";

/** Focuses a question's answer, or its first control, and brings the whole question into view. */
function focusOn(question: Element | null | undefined): boolean {
  const control =
    question?.querySelector<HTMLElement>("input:checked") ??
    question?.querySelector<HTMLElement>("input, textarea");
  control?.focus({ preventScroll: true });
  const isTall = (question?.clientHeight ?? 0) > window.innerHeight / 2;
  question?.scrollIntoView({ block: isTall ? "start" : "center" });
  return Boolean(control);
}

export function focusQuestion(root: HTMLElement, field: string): void {
  focusOn(root.querySelector(`[data-question="${CSS.escape(field)}"]`));
}

/** A step opens on its heading, for screen readers. What is typed there is meant for this question. */
export function typeInto(root: HTMLElement, field: string, event: KeyboardEvent): void {
  if (!/^(?:shift\+)?.$/u.test(keyName(event))) return;
  focusQuestion(root, field);
  // A box gets the letter by having the focus. A scale listens for the key itself.
  if (document.activeElement instanceof HTMLInputElement)
    document.activeElement.dispatchEvent(new window.KeyboardEvent("keydown", event.nativeEvent));
}

/** After the last question comes the button that leads on. */
export function focusNextQuestion(from: Element): void {
  const root = from.closest("[data-survey]");
  const questions = Array.from(root?.querySelectorAll(QUESTION) ?? []);
  const next = questions[questions.findIndex((question) => question.contains(from)) + 1];
  if (!focusOn(next)) root?.querySelector<HTMLElement>("[data-onward]")?.focus();
}

/** Enter on a choice moves to the next question, and with Ctrl it ends the step. */
export function followEnter(event: KeyboardEvent, endStep: () => void): void {
  const { target, currentTarget, repeat } = event;
  // React passes on the keys of a dialog too, which is elsewhere in the page.
  if (isComposing(event) || !(target instanceof Element) || !currentTarget.contains(target)) return;
  const key = keyName(event);
  if (key === "mod+enter") {
    event.preventDefault();
    if (!repeat) endStep();
  } else if (key === "enter" && target instanceof HTMLInputElement) {
    event.preventDefault();
    if (!repeat) focusNextQuestion(target);
  } else if (key === "enter" && repeat && target instanceof HTMLButtonElement) {
    // A held Enter must not run on into the button that hands the form in.
    event.preventDefault();
  }
}
