import { isDeepStrictEqual } from "node:util";
import { db, type Prisma } from "@/lib/platform/database/client";
import type { Edit as EditRow } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { type Answers, applyEdit } from "@/lib/protocols/answers";
import type { Change, Edit, Outcome } from "@/lib/protocols/edit";
import type { Ledger } from "../ledger";
import { asJson } from "./acknowledged";

const WITH_WORK = {
  annotations: { include: { verdicts: true } },
  submission: { select: { id: true } },
} satisfies Prisma.AssignmentInclude;

type Stored = Prisma.AssignmentGetPayload<{ include: typeof WITH_WORK }>;

const BLANK: Answers = { annotations: [], roster: [], trackFixes: [], unsuitable: null };

/** From nothing, by the rules that the browser applies. */
function replayed(edits: readonly Edit[]): object {
  const activeMs = new Map<string, number>();
  let answers = BLANK;
  for (const { id, change } of edits) {
    if ("episodeId" in change) {
      const { episodeId } = change;
      answers = applyEdit(answers, { id, change: { type: "addEpisode", episodeId } });
      activeMs.set(
        episodeId,
        (activeMs.get(episodeId) ?? 0) + (change.type === "activity" ? change.activeMs : 0),
      );
    }
    answers = applyEdit(answers, { id, change });
  }
  const chains = answers.annotations.map(
    ({ id, key, draft, ...work }) => [id, { ...work, activeMs: activeMs.get(id) }] as const,
  );
  return {
    chains: Object.fromEntries(chains),
    isHandedIn: edits.some(({ change }) => change.type === "submit"),
  };
}

function asStored({ annotations, submission, state }: Stored): object {
  const chains = annotations.map(({ episodeId, verdicts, evidence, rejection, anchorPlayed, activeMs }) => {
    const given = verdicts.filter(({ kind }) => kind !== null);
    const work = {
      verdicts: Object.fromEntries(
        given.map(({ field, kind, value }) => [field, { kind, value: value ?? undefined }]),
      ),
      versions: Object.fromEntries(verdicts.map(({ field, version }) => [field, version])),
    };
    return [episodeId, { ...work, evidence, rejection, anchorPlayed, activeMs }] as const;
  });
  // A submission without the state, or the state without one, is neither true nor false.
  const isHandedIn = (submission !== null) === (state === "submitted") ? submission !== null : "by half";
  return { chains: Object.fromEntries(chains), isHandedIn };
}

/** The assignments whose log is not in the order of the edits' making, or does not give what is stored. */
export async function findDiverged({ edits }: Ledger, log: readonly EditRow[]): Promise<string[]> {
  const places = new Map(Array.from(edits.keys(), (id, place) => [id, place]));
  const assignments = await db().assignment.findMany({ include: WITH_WORK });
  return assignments.flatMap((assignment) => {
    const rows = log.filter(({ assignmentId }) => assignmentId === assignment.id);
    const order = rows.flatMap(({ id }) => places.get(id) ?? []);
    if (order.some((place, index) => place < (order[index - 1] ?? 0)))
      return `The log of ${assignment.id} is out of order.`;
    const applied = rows
      .filter(({ outcome }) => fromJson<Outcome>(outcome).status === "applied")
      .map(({ id, change }) => ({ id, change: fromJson<Change>(change) }));
    if (isDeepStrictEqual(asJson(replayed(applied)), asJson(asStored(assignment)))) return [];
    return `Replaying the log of ${assignment.id} does not give what is stored.`;
  });
}
