/** Reasons to doubt that a record was given with care. Exports carry these codes. */
export const FLAG_TITLES = {
  attention_check: "Missed an attention check",
  pasted_text: "Pasted text",
  typing_speed: "Implausible typing speed",
  hidden_field: "Filled in a hidden field",
  automated_browser: "Automated browser",
  too_fast: "Finished too fast",
  same_answers: "Same answer on every scale",
} as const;

export interface Flag {
  code: keyof typeof FLAG_TITLES;
  /** What was seen, in a sentence for the lead. */
  evidence: string;
}
