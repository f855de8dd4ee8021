import type { ItemProgress } from "@/lib/pipeline/study/item-progress";
import type { Tone } from "../ui/badge";

export const PROGRESS_WORDS: Readonly<Record<ItemProgress, { label: string; tone: Tone }>> = {
  converting: { label: "Converting", tone: "accent" },
  failed: { label: "Does not play", tone: "bad" },
  unopened: { label: "Not open", tone: "plain" },
  waiting: { label: "Waiting", tone: "warn" },
  begun: { label: "Begun", tone: "accent" },
  complete: { label: "Complete", tone: "good" },
};
