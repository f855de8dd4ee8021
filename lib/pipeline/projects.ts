import { z } from "zod";
import { quoted } from "@/lib/formats/problem";
import { db, transaction } from "@/lib/platform/database/client";
import type { Project, Role } from "@/lib/platform/database/generated/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import { codeOf, ExpectedError } from "@/lib/platform/errors";
import { ffmpegMissing, hasFfmpeg } from "@/lib/platform/media/ffmpeg";
import { DEFAULT_SETTINGS, type Protocol, type ProtocolSettings } from "@/lib/protocols/protocol";
import { DEFAULT_PROTOCOL, protocolById, PROTOCOLS } from "@/lib/protocols/registry";
import { textSchema } from "@/lib/protocols/text-schema";
import { type Actor, authorize, requireAdmin } from "@/lib/team/access";
import { queueConversions } from "./intake/videos";

export interface ProjectView {
  id: string;
  name: string;
  protocol: string;
  settings: ProtocolSettings;
  /** Whether annotators may accept a whole component of a draft with one key. */
  acceptTogether: boolean;
  /** Whether the player is given 480p copies, for slow lines. */
  lightCopies: boolean;
  isSample: boolean;
  role: Role;
}

function isLanguageTag(tag: string): boolean {
  try {
    return new Intl.Locale(tag).maximize().script !== undefined;
  } catch {
    return false;
  }
}

const nameSchema = textSchema(100);

export const newProjectSchema = z.object({
  name: nameSchema,
  protocol: textSchema(100)
    .optional()
    .describe(`One of: ${[...PROTOCOLS.keys()].join(", ")}.`),
});

export const projectChangeSchema = z.object({
  name: nameSchema.optional(),
  answerLanguage: textSchema(35).refine(isLanguageTag, "Use a language tag such as en, de or zh.").optional(),
  switchedOn: z.array(z.string()).optional(),
  acceptTogether: z.boolean().optional(),
  lightCopies: z.boolean().optional(),
});

export function protocolOf(project: Project): { protocol: Protocol; settings: ProtocolSettings } {
  return {
    protocol: protocolById(project.protocol),
    settings: { ...DEFAULT_SETTINGS, ...fromJson<Partial<ProtocolSettings>>(project.settings) },
  };
}

function viewOfProject(project: Project, role: Role): ProjectView {
  const { id, name, protocol, acceptTogether, lightCopies, isSample } = project;
  return {
    id,
    name,
    protocol,
    settings: protocolOf(project).settings,
    acceptTogether,
    lightCopies,
    isSample,
    role,
  };
}

function keyOfName(name: string): string {
  return name.normalize("NFKC").trim().toLowerCase();
}

async function refusingTakenName<T>(name: string | undefined, write: Promise<T>): Promise<T> {
  try {
    return await write;
  } catch (error) {
    if (codeOf(error) !== "P2002" || name === undefined) throw error;
    const isArchived = await db().project.count({
      where: { nameKey: keyOfName(name), archivedAt: { not: null } },
    });
    const which = isArchived ? "an archived project" : "a project";
    throw new ExpectedError("conflict", `There is already ${which} named "${name}".`);
  }
}

export function requireProtocol(id: string = DEFAULT_PROTOCOL.id): Protocol {
  const protocol = PROTOCOLS.get(id);
  if (protocol) return protocol;
  const known = [...PROTOCOLS.keys()].join(", ");
  throw new ExpectedError("invalid", `There is no protocol named ${quoted(id)}. There are: ${known}.`);
}

export async function createProject(
  actor: Actor,
  { name, protocol, isSample = false }: { name: string; protocol?: string; isSample?: boolean },
): Promise<ProjectView> {
  requireAdmin(actor, "create a project");
  const checked = nameSchema.safeParse(name);
  if (!checked.success) throw new ExpectedError("invalid", "A project's name has 1 to 100 characters.");
  const { id, version, procedure } = requireProtocol(protocol);
  const data = {
    name: checked.data,
    nameKey: keyOfName(checked.data),
    protocol: id,
    protocolVersion: version,
    settings: toJson(DEFAULT_SETTINGS),
    // Whoever tries the sample is usually alone.
    workflow: { annotators: procedure.peoplePerItem, validateOwn: isSample },
    isSample,
  };
  return viewOfProject(await refusingTakenName(name, db().project.create({ data })), "lead");
}

export async function listProjects(actor: Actor): Promise<ProjectView[]> {
  const mine = { userId: actor.id };
  const projects = await db().project.findMany({
    where: { archivedAt: null, memberships: actor.isAdmin ? undefined : { some: mine } },
    include: { memberships: { where: mine } },
    orderBy: { nameKey: "asc" },
  });
  return projects.map((project) =>
    viewOfProject(project, actor.isAdmin ? "lead" : (project.memberships[0]?.role ?? "annotator")),
  );
}

export async function getProject(actor: Actor, projectId: string): Promise<ProjectView> {
  const { project, role } = await authorize(actor, projectId, "view");
  return viewOfProject(project, role);
}

/** In any letter case. */
export async function findProjectByName(actor: Actor, name: string): Promise<ProjectView | undefined> {
  return (await listProjects(actor)).find((project) => keyOfName(project.name) === keyOfName(name));
}

export async function requireProjectByName(actor: Actor, name: string): Promise<ProjectView> {
  const project = await findProjectByName(actor, name);
  if (project) return project;
  const names = (await listProjects(actor)).map((other) => `"${other.name}"`);
  const others =
    names.length > 0 ? `The projects are ${names.join(", ")}.` : "This data folder has none yet.";
  throw new ExpectedError("not_found", `There is no project named "${name}". ${others}`);
}

export async function changeProject(
  actor: Actor,
  projectId: string,
  { name, acceptTogether, lightCopies, ...changes }: z.infer<typeof projectChangeSchema>,
): Promise<ProjectView> {
  const { project, role } = await authorize(actor, projectId, "manage");
  const { protocol } = protocolOf(project);
  const unknown = changes.switchedOn?.find((key) => !protocol.switches.some((known) => known.key === key));
  if (unknown !== undefined) {
    throw new ExpectedError("invalid", `switchedOn: ${protocol.name} has no part named "${unknown}".`);
  }
  if (lightCopies && !project.lightCopies && !hasFfmpeg()) throw ffmpegMissing();
  const data = {
    name,
    nameKey: name && keyOfName(name),
    acceptTogether,
    lightCopies,
  };
  const write = transaction(async (tx) => {
    // Merged by the database, so that a variant that is saved at the same moment stays.
    await tx.$executeRaw`UPDATE "Project" SET settings = settings || ${JSON.stringify(changes)}::jsonb WHERE id = ${projectId}`;
    return tx.project.update({ where: { id: projectId }, data });
  });
  const changed = await refusingTakenName(name, write);
  if (lightCopies) await queueConversions(projectId);
  return viewOfProject(changed, role);
}
