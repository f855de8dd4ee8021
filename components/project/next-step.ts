import { counted, countedUpToMany } from "@/lib/formats/count";
import type { Overview } from "@/lib/pipeline/overview/overview";

export type StepName = "import" | "draft" | "annotate" | "review" | "validate" | "export" | "work";

export interface NextStep {
  /** Null where there is nothing to do but wait. */
  step: StepName | null;
  title: string;
  text: string;
}

function forAnyone({ claimable, toReview, toValidate }: Overview): NextStep | undefined {
  if (claimable > 0) {
    return {
      step: "annotate",
      title: `Annotate ${countedUpToMany(claimable, "clip")}`,
      text: "Watch each clip, then accept, correct or reject every field of its chains.",
    };
  }
  if (toReview > 0) {
    return {
      step: "review",
      title: `Review ${counted(toReview, "clip")}`,
      text: "See everyone's answers side by side, and settle where they differ.",
    };
  }
  if (toValidate === 0) return undefined;
  return {
    step: "validate",
    title: `Validate ${countedUpToMany(toValidate, "QA pair")}`,
    text: "Check each question against its clip and its chain. Only approved pairs are exported.",
  };
}

function forLead({ items, stages, qa, drafting }: Overview): NextStep | undefined {
  if (drafting?.state === "active") {
    return {
      step: null,
      title: "The model is drafting",
      text: "Each clip can be annotated as soon as it is drafted.",
    };
  }
  if (drafting?.state === "paused") {
    return { step: null, title: "Drafting is paused", text: "Resume it or cancel it, below." };
  }
  if (stages.undrafted > 0) {
    return {
      step: "draft",
      title: `Draft ${counted(stages.undrafted, "clip")}`,
      text: "A model proposes chains for people to check. Or import drafts, or open the clips without any.",
    };
  }
  if (stages.converting > 0) {
    return {
      step: null,
      title: `Converting ${counted(stages.converting, "video")}`,
      text: "Browsers cannot play the originals.",
    };
  }
  if (qa.approved > 0) {
    return {
      step: "export",
      title: `Export ${counted(qa.approved, "approved pair")}`,
      text: "One JSON object a line. To publish them, or to score models on them here, freeze them under Releases.",
    };
  }
  if (qa.pending > 0) {
    return {
      step: "validate",
      title: `${counted(qa.pending, "QA pair")} to be validated by someone else`,
      text: "You annotated their clips. Invite someone, or let people validate their own.",
    };
  }
  if (stages.queued + stages.in_progress + stages.in_review > 0) return undefined;
  const title = items === 0 ? "Import your clips" : "Import more clips";
  return { step: "import", title, text: "Videos, with their subtitles beside them." };
}

/** Last, since the person has already passed these clips on once. */
function forSkipped({ toTakeBack }: Overview): NextStep | undefined {
  if (toTakeBack === 0) return undefined;
  return {
    step: "work",
    title: `Take back ${counted(toTakeBack, "clip")}`,
    text: "The queue holds only clips that you skipped or left. Leave them for someone else, or take them back.",
  };
}

export function nextStep(overview: Overview, isLead: boolean): NextStep {
  return (
    forAnyone(overview) ??
    (isLead ? forLead(overview) : undefined) ??
    forSkipped(overview) ?? {
      step: null,
      title: "Nothing to do right now",
      text: "Clips and QA pairs show here as soon as there are any for you.",
    }
  );
}
