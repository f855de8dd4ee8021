import type { InquiryKind, InquiryOption, InquiryResult } from "./inquiry";

function chosenWords(option: InquiryOption, chosen: InquiryResult["options"]): string {
  const value = chosen[option.key];
  const choice = "choices" in option ? option.choices.find(({ id }) => id === value) : undefined;
  return `${option.label}: ${choice?.label ?? JSON.stringify(value)}`;
}

/** `Subjectivity · Samples: 10 · Temperature: 1` */
export function titleOfInquiry(
  kinds: readonly Pick<InquiryKind, "key" | "name" | "options">[],
  inquiry: Pick<InquiryResult, "kind" | "options">,
): string {
  const kind = kinds.find(({ key }) => key === inquiry.kind);
  const options = (kind?.options ?? []).map((option) => chosenWords(option, inquiry.options));
  return [kind?.name ?? inquiry.kind, ...options].join(" · ");
}

/** `samples=2..100 (default: 10)` */
export function describeOption(option: InquiryOption): string {
  if (!("choices" in option)) return `${option.key}=${option.min}..${option.max} (default: ${option.usual})`;
  const ids = option.choices.map(({ id }) => id);
  return `${option.key}=${ids.join("|")} (default: ${ids[0] ?? ""})`;
}
