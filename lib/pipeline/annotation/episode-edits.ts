import { withEvidence } from "@/lib/protocols/answers";
import type { Change, ChangeOf, Outcome } from "@/lib/protocols/edit";
import type { Field, FieldValue, Stage } from "@/lib/protocols/field";
import { completeStages, stageIndexOf } from "@/lib/protocols/steps";
import { valueSchema } from "@/lib/protocols/value-schema";
import { fieldsOnOrOff } from "@/lib/protocols/variant/reading";
import { type Annotation, sameVerdict, type Verdict, verdictFor } from "@/lib/protocols/verdict";
import { protocolOf } from "../projects";
import { checksOf } from "../study/attention";
import { accept, type Desk, refused } from "./desk";

/** These are judged on the desk alone, without a query. */
const EPISODE_CHANGES = ["verdict", "evidence", "rejectEpisode", "activity"] as const;

type EpisodeChange = ChangeOf<(typeof EPISODE_CHANGES)[number]>;

export function isEpisodeChange(change: Change): change is EpisodeChange {
  return EPISODE_CHANGES.some((type) => type === change.type);
}

const MAX_EVIDENCE = 100;

/** The kind follows from the value and the draft, whatever the sender called it. A string says what is wrong. */
function checkVerdict(
  field: Field,
  drafted: FieldValue | undefined,
  sent: Verdict | null,
): Verdict | null | string {
  if (!sent) return null;
  if (!("value" in sent))
    return drafted === undefined ? `${field.label} has no draft to be ${sent.kind}.` : sent;
  const value = valueSchema(field).safeParse(sent.value);
  if (value.success) return verdictFor(drafted, value.data);
  return `${field.label}: ${value.error.issues.map((issue) => issue.message).join(" ")}`;
}

function setVerdict(
  desk: Desk,
  id: string,
  change: ChangeOf<"verdict">,
  field: Field,
  { draft, verdicts, versions }: Annotation,
): Outcome {
  if (change.together && !desk.project.acceptTogether)
    return refused("In this project, each field is accepted on its own.");
  const verdict = checkVerdict(field, draft?.[field.key], change.verdict);
  if (typeof verdict === "string") return refused(verdict);

  const [stored, version] = [verdicts[field.key] ?? null, versions[field.key]];
  if (version !== undefined && version !== change.basedOn && !sameVerdict(stored, verdict))
    return { status: "conflict", verdict: stored, version };
  return accept(desk, { id, change: { ...change, verdict } });
}

function cite(desk: Desk, id: string, change: ChangeOf<"evidence">, { evidence }: Annotation): Outcome {
  if ((withEvidence(evidence, change)[change.field]?.length ?? 0) > MAX_EVIDENCE)
    return refused(`A field cites ${MAX_EVIDENCE} stretches at most.`);
  return accept(desk, { id, change });
}

/** The first stage before this field's that is not complete. */
function stageBefore({ project }: Desk, field: Field, annotation: Annotation): Stage | undefined {
  const { protocol, settings } = protocolOf(project);
  const form = protocol.form(settings);
  const complete = completeStages(protocol, annotation, { settings });
  return complete < stageIndexOf(form, field.key) ? form[complete] : undefined;
}

export function editEpisode(desk: Desk, id: string, change: EpisodeChange): Outcome {
  const annotation = desk.answers.annotations.find((each) => each.id === change.episodeId);
  if (!annotation) return refused("This clip has no such chain.");
  if (change.type === "rejectEpisode" || change.type === "activity") return accept(desk, { id, change });

  const check = checksOf(desk.project, desk.assignment).find(({ field }) => field.key === change.field);
  if (check && change.type === "verdict") return setVerdict(desk, id, change, check.field, annotation);
  const { protocol, settings } = protocolOf(desk.project);
  // An edit may have been made before its field was switched off. It is kept, for when the field is on again.
  const field = fieldsOnOrOff(protocol, settings).find(({ key }) => key === change.field);
  if (!field) return refused(`This project has no field "${change.field}".`);
  const isGiven = change.type === "evidence" ? change.cited : change.verdict !== null;
  const waiting = isGiven && protocol.procedure.isInSteps ? stageBefore(desk, field, annotation) : undefined;
  if (waiting) return refused(`${waiting.title ?? "The first step"} comes first, and is not complete yet.`);
  if (change.type === "evidence") return cite(desk, id, change, annotation);
  return setVerdict(desk, id, change, field, annotation);
}
