import { counted, countedUpToMany } from "@/lib/formats/count";
import type { StudyOverview } from "@/lib/pipeline/study/overview";
import type { Protocol } from "@/lib/protocols/protocol";

export interface NextStudyStep {
  title: string;
  text: string;
  action?: "open" | { page: string; label: string };
  /** Another way to the same end. */
  otherwise?: { page: string; label: string };
}

const BEGIN = { page: "annotate", label: "Begin" };

function ownWork({ claimable, toTakeBack }: StudyOverview, item: string): NextStudyStep | undefined {
  if (claimable > 0) {
    const title = `${countedUpToMany(claimable, item)} for you`;
    return { title, text: "Your answers are saved as you go, and you can stop at any time.", action: BEGIN };
  }
  if (toTakeBack === 0) return undefined;
  const title = `${counted(toTakeBack, item)} to take back`;
  return { title, text: "You skipped or left these.", action: { page: "work", label: "My work" } };
}

/** The one thing that this person should do next. */
export function nextStudyStep(overview: StudyOverview, protocol: Protocol, isLead: boolean): NextStudyStep {
  const { items, progress, places } = overview;
  const { item, rater } = protocol.nouns;
  const own = ownWork(overview, item);
  if (!isLead) return own ?? { title: "Nothing for you just now", text: `New ${item}s will show up here.` };

  const collects = protocol.procedure.medium === "text";
  if (items === 0) {
    const text = collects
      ? "Import them, or have participants write them through a study link."
      : "Nothing is here yet.";
    const otherwise = collects ? { page: "participants", label: "Study links" } : undefined;
    return { title: `Bring in ${item}s`, text, action: { page: "import", label: "Import" }, otherwise };
  }
  if (progress.unopened > 0 && places.filled === places.all) {
    const text = `${counted(progress.unopened, item)} not open yet. Choose how many, and how many people each is to have.`;
    return { title: `Open ${item}s to ${rater}s`, text, action: "open" };
  }
  if (own) return own;
  if (places.filled < places.all) {
    const title = `${counted(places.all - places.filled, "record")} still to come`;
    const action = collects
      ? { page: "participants", label: "Study links" }
      : { page: "people", label: "Invite people" };
    return { title, text: `They need other ${rater}s than you.`, action };
  }
  const action = { page: "results", label: "Results" };
  return {
    title: "Every record is in",
    text: "Read the results, put models to the test, or export.",
    action,
  };
}
