import { db, type Prisma, transaction, type Transaction } from "@/lib/platform/database/client";
import type { LinkState, ParticipantRole, Project } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { studyOf } from "@/lib/protocols/studies";
import type { Writing } from "@/lib/protocols/writing";
import { type Actor, authorize } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import { newSecret } from "@/lib/team/secrets";
import { requireModel } from "../models/models";
import { protocolOf } from "../projects";
import type { LinkChange, LinkTerms, NewLink } from "./link-input";

export interface LinkView extends LinkTerms {
  id: string;
  role: ParticipantRole;
  state: LinkState;
  /** What participants open, after the site's address. */
  path: string;
  /** The newest first. */
  consents: { version: number; text: string; createdAt: string }[];
  modelFailure: string | null;
}

export interface LinkList {
  links: LinkView[];
  /** What a new link for authors starts from. Null where the protocol's items are not written by participants. */
  writing: Omit<Writing, "followUp"> | null;
}

const USUAL_ITEMS_EACH = 5;
const WITH_CONSENTS = { consents: { orderBy: { version: "desc" } } } satisfies Prisma.StudyLinkInclude;
const VERBS: Record<LinkState, string> = { open: "opened", paused: "paused", closed: "closed" };

function viewOf(link: Prisma.StudyLinkGetPayload<{ include: typeof WITH_CONSENTS }>): LinkView {
  const { projectId, token, createdAt, consents, ...terms } = link;
  return {
    ...terms,
    path: `/study/${token}`,
    consent: consents[0]?.text ?? "",
    consents: consents.map(({ version, text, createdAt }) => ({
      version,
      text,
      createdAt: createdAt.toISOString(),
    })),
  };
}

function writingOf(project: Project): Writing | undefined {
  const { protocol } = protocolOf(project);
  return protocol.procedure.isAdjudicated ? undefined : studyOf(protocol).writing;
}

export function requireWriting(project: Project): Writing {
  const writing = writingOf(project);
  if (writing) return writing;
  throw new ExpectedError("conflict", "This project's items are not written by participants.");
}

/** Joining and changing a link take turns, so that a cap holds and nobody is added twice. */
export async function lockJoining(tx: Transaction, projectId: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`joining ${projectId}`}, 0))`;
}

/** The newest first. */
export async function listLinks(actor: Actor, projectId: string): Promise<LinkList> {
  const { project } = await authorize(actor, projectId, "manage");
  const links = await db().studyLink.findMany({
    where: { projectId },
    include: WITH_CONSENTS,
    orderBy: { id: "desc" },
  });
  const writing = writingOf(project);
  return {
    links: links.map(viewOf),
    writing: writing ? { prompt: writing.prompt, minWords: writing.minWords } : null,
  };
}

export async function createLink(
  actor: Actor,
  projectId: string,
  { consent, ...given }: NewLink,
): Promise<LinkView> {
  const { project } = await authorize(actor, projectId, "manage");
  const { medium, isAdjudicated } = protocolOf(project).protocol.procedure;
  if (medium !== "text" || isAdjudicated)
    throw new ExpectedError("conflict", "Only a study of texts has study links.");
  if (given.modelId) await requireModel(given.modelId);
  const usual = {
    itemsEach: USUAL_ITEMS_EACH,
    minWords: given.role === "author" ? requireWriting(project).minWords : 1,
    holdsTexts: false,
    needsProlificId: false,
    asksDemographics: false,
    asksBigFive: false,
  };
  const link = await db().studyLink.create({
    data: {
      ...usual,
      ...given,
      projectId,
      token: newSecret(),
      consents: { create: { version: 1, text: consent } },
    },
    include: WITH_CONSENTS,
  });
  await logActivity(actor, projectId, `made the study link "${link.name}"`);
  return viewOf(link);
}

export async function changeLink(
  actor: Actor,
  projectId: string,
  linkId: string,
  { consent, ...changes }: LinkChange,
): Promise<LinkView> {
  await authorize(actor, projectId, "manage");
  if (changes.modelId) await requireModel(changes.modelId);
  const link = await transaction(async (tx) => {
    await lockJoining(tx, projectId);
    const latest = await tx.consent.findFirst({
      where: { linkId, link: { projectId } },
      orderBy: { version: "desc" },
    });
    if (!latest) throw new ExpectedError("not_found", "This project has no such study link.");
    if (consent !== undefined && consent !== latest.text) {
      await tx.consent.create({ data: { linkId, version: latest.version + 1, text: consent } });
    }
    const modelFailure = changes.modelId === undefined ? undefined : null;
    return tx.studyLink.update({
      where: { id: linkId },
      data: { ...changes, modelFailure },
      include: WITH_CONSENTS,
    });
  });
  await logActivity(
    actor,
    projectId,
    `${changes.state ? VERBS[changes.state] : "changed"} the study link "${link.name}"`,
  );
  return viewOf(link);
}
