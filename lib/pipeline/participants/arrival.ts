import { db, transaction, type Transaction } from "@/lib/platform/database/client";
import type { ParticipantRole, StudyLink } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { tooMany } from "@/lib/platform/http/rate-limit";
import type { Protocol } from "@/lib/protocols/protocol";
import { protocolById } from "@/lib/protocols/registry";
import type { Actor } from "@/lib/team/access";
import { hashOf } from "@/lib/team/secrets";
import { countClaimableItems } from "../annotation/slots";
import { addGuests, newRaterKey } from "../study/raters";
import { newCode } from "./codes";
import { lockJoining } from "./links";
import { type Participant, participantsOf, passFor } from "./passes";
import { prolificIdMissing, type ProlificIds, type ProlificParameters, readProlificIds } from "./prolific";
import { isWithinRate } from "./rate-limits";

/** Someone who left without finishing gives up their place under the cap after this long. */
const PLACE_KEPT_MS = 2 * 60 * 60 * 1000;

export interface Visitor {
  /** From their browser's cookies. */
  passes: readonly string[];
  parameters: ProlificParameters;
  /** Whoever is signed in there. */
  account?: Actor;
}

export type Refusal = "closed" | "paused" | "full" | "nothing_to_rate" | "taken_part";

export interface Welcome {
  status: "consent";
  consent: { version: number; text: string };
  role: ParticipantRole;
  itemsEach: number;
  nouns: Protocol["nouns"];
  /** The link is for Prolific, and its address held no id. */
  asksProlificId: boolean;
  /** A model will be sent what they write. */
  usesModel: boolean;
  isTrial: boolean;
}

export type Arrival =
  | Welcome
  | { status: "refused"; refusal: Refusal }
  | { status: "joined"; participationId: string };

/** `pass` is for the browser to keep, under the link's id. */
export type Admission = Arrival & { pass?: { linkId: string; secret: string } };

interface Visit {
  link: StudyLink & { project: { protocol: string } };
  ids: ProlificIds;
  isTrial: boolean;
  /** This browser's participations in the project that can be the visitor's. */
  own: Participant[];
}

async function visitOf(token: string, { passes, parameters, account }: Visitor): Promise<Visit> {
  const link = await db().studyLink.findFirst({
    where: { token, project: { archivedAt: null } },
    include: { project: { select: { protocol: true } } },
  });
  if (!link)
    throw new ExpectedError("not_found", "There is no study at this address. Check that the link is whole.");
  const { projectId } = link;
  const isTrial =
    account !== undefined &&
    (account.isAdmin ||
      (await db().membership.count({ where: { projectId, userId: account.id, role: "lead" } })) > 0);
  const ids = readProlificIds(isTrial ? {} : parameters);
  // On a shared computer, another Prolific id is another person.
  const isSomeoneElses = ({ prolificId }: Participant): boolean =>
    prolificId !== null && ids.prolificId !== null && prolificId !== ids.prolificId;
  const own = (await participantsOf(passes)).filter(
    (each) => each.link.projectId === projectId && each.isTrial === isTrial && !isSomeoneElses(each),
  );
  return { link, ids, isTrial, own };
}

function admitted(linkId: string, participationId: string): Admission {
  return { status: "joined", participationId, pass: { linkId, secret: passFor(participationId) } };
}

/** A Prolific id is known to every researcher whom its owner has worked for. The session id is known to this study alone. */
async function resumed({ link, ids, own }: Visit): Promise<Admission | undefined> {
  const here = own.find(({ linkId }) => linkId === link.id);
  if (here) return admitted(link.id, here.id);
  const { prolificId, prolificSessionId } = ids;
  if (prolificId === null || prolificSessionId === null) return undefined;
  const earlier = await db().participation.findFirst({ where: { linkId: link.id, prolificId } });
  if (!earlier?.prolificSessionId || !(await isWithinRate("resuming", earlier.id))) return undefined;
  return hashOf(earlier.prolificSessionId) === hashOf(prolificSessionId)
    ? admitted(link.id, earlier.id)
    : undefined;
}

async function isFull(tx: Transaction, { id: linkId, cap }: StudyLink): Promise<boolean> {
  if (cap === null) return false;
  const isCounted = [{ ratedAt: { not: null } }, { seenAt: { gt: new Date(Date.now() - PLACE_KEPT_MS) } }];
  return (await tx.participation.count({ where: { linkId, isTrial: false, OR: isCounted } })) >= cap;
}

/** `userId` is theirs, where they are known from another link. */
async function refusalOf(
  tx: Transaction,
  { link, isTrial }: Visit,
  userId = "",
): Promise<Refusal | undefined> {
  const { projectId, role, state } = link;
  if (state === "closed") return state;
  if (isTrial) return undefined;
  if (state === "paused") return state;
  if ((await tx.participation.count({ where: { userId, role } })) > 0) return "taken_part";
  if (await isFull(tx, link)) return "full";
  const hasWork = role === "author" || (await countClaimableItems(tx, { projectId, userId })) > 0;
  return hasWork ? undefined : "nothing_to_rate";
}

function latestConsent(tx: Transaction, linkId: string): Promise<Welcome["consent"]> {
  return tx.consent.findFirstOrThrow({
    where: { linkId },
    orderBy: { version: "desc" },
    select: { version: true, text: true },
  });
}

/** What someone who opens a link is shown. It stores nothing about a newcomer. */
export async function arrive(token: string, visitor: Visitor): Promise<Admission> {
  const visit = await visitOf(token, visitor);
  const { link, ids, isTrial, own } = visit;
  const back = await resumed(visit);
  if (back) return back;
  const refusal = await refusalOf(db(), visit, own[0]?.userId);
  if (refusal) return { status: "refused", refusal };
  return {
    status: "consent",
    consent: await latestConsent(db(), link.id),
    role: link.role,
    itemsEach: link.itemsEach,
    nouns: protocolById(link.project.protocol).nouns,
    asksProlificId: link.needsProlificId && ids.prolificId === null && !isTrial,
    usesModel: link.role === "author" && link.modelId !== null,
    isTrial,
  };
}

/** Their user from another of the project's links: by their Prolific id, or else by their browser. */
async function knownUserId(
  tx: Transaction,
  { link, ids: { prolificId }, isTrial, own }: Visit,
): Promise<string | undefined> {
  if (isTrial) return undefined;
  const where = { prolificId, link: { projectId: link.projectId } };
  const earlier = prolificId === null ? null : await tx.participation.findFirst({ where });
  return (earlier ?? own[0])?.userId;
}

async function newUserId(tx: Transaction, projectId: string): Promise<string> {
  const key = newRaterKey();
  return (await addGuests(tx, projectId, [{ key }])).get(key) ?? "";
}

/** Takes in someone who has agreed to this version of the link's consent text. */
export async function join(token: string, visitor: Visitor, consentVersion: number): Promise<Admission> {
  const visit = await visitOf(token, visitor);
  const { link, ids, isTrial } = visit;
  const back = await resumed(visit);
  if (back) return back;
  if (link.needsProlificId && ids.prolificId === null && !isTrial) throw prolificIdMissing();
  if (!(await isWithinRate("joining", link.id))) {
    throw tooMany("Many people are joining at this moment. Try again in a minute.", 60_000);
  }
  return transaction(async (tx) => {
    await lockJoining(tx, link.projectId);
    const known = await knownUserId(tx, visit);
    const refusal = await refusalOf(tx, visit, known);
    if (refusal) return { status: "refused", refusal };
    if ((await latestConsent(tx, link.id)).version !== consentVersion) {
      throw new ExpectedError("conflict", "The consent text has just been changed. Please read it again.");
    }
    const userId = known ?? (await newUserId(tx, link.projectId));
    const { id } = await tx.participation.create({
      data: {
        linkId: link.id,
        role: link.role,
        userId,
        isTrial,
        consentVersion,
        reference: newCode(),
        ...ids,
      },
    });
    return admitted(link.id, id);
  });
}
