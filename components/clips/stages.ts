import type { ItemStage } from "@/lib/pipeline/overview/stages";
import type { Tone } from "../ui/badge";

export const STAGES: Readonly<Record<ItemStage, { name: string; tone: Tone }>> = {
  converting: { name: "Converting", tone: "plain" },
  failed: { name: "Failed", tone: "bad" },
  screened_out: { name: "Screened out", tone: "plain" },
  undrafted: { name: "To draft", tone: "plain" },
  queued: { name: "In the queue", tone: "accent" },
  in_progress: { name: "In progress", tone: "warn" },
  in_review: { name: "In review", tone: "warn" },
  verified: { name: "Verified", tone: "good" },
  unsuitable: { name: "Unsuitable", tone: "plain" },
};

export function plays(stage: ItemStage): boolean {
  return stage !== "converting" && stage !== "failed";
}
