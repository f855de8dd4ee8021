import type { Collection } from "@/lib/formats/collection/collection";
import { NO_PLAN, type Plan } from "@/lib/formats/collection/plan";
import { counted } from "@/lib/formats/count";
import { type Problem, withoutRepeats } from "@/lib/formats/problem";
import { db } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { DEFAULT_SETTINGS, type Protocol } from "@/lib/protocols/protocol";
import { studyOf } from "@/lib/protocols/studies";
import type { StudyFindings } from "@/lib/protocols/study";
import { storableText } from "@/lib/protocols/value";
import { type Actor, authorize } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import type { Counts } from "../intake/report";
import { protocolOf } from "../projects";
import { loadSetup } from "./load";
import { storeRecords } from "./store-records";
import { storeTexts } from "./store-texts";

export interface StudyImport {
  items: Counts;
  records: Counts;
  /** The names of the files that the project keeps as they are. */
  materials: string[];
  problems: Problem[];
}

export interface StudyImportOptions {
  /** Stores the videos, where they are at hand. Records on a video need it to be in the project. */
  storeVideos?: (plan: Plan) => Promise<Counts & { problems: Problem[] }>;
  /** Marks every record so, whatever its file says. */
  modelLabelled?: boolean;
  onProgress?: (done: number, total: number) => void;
}

/** What an import would find. */
export interface StudyPreview {
  texts: number;
  videos: NonNullable<StudyFindings["videos"]>;
  records: number;
  materials: string[];
  problems: Problem[];
}

/** What the project's protocol finds in these files. Nothing is stored. */
async function readStudyFiles(project: Project, files: Collection): Promise<StudyFindings> {
  const items = await db().item.findMany({ where: { projectId: project.id }, select: { key: true } });
  const itemKeys = new Set(items.map(({ key }) => key));
  const answered = await db().assignment.findFirst({
    where: {
      item: { projectId: project.id },
      OR: [{ submission: { isNot: null } }, { annotations: { some: { verdicts: { some: {} } } } }],
    },
    select: { id: true },
  });
  const held = { ...(await loadSetup(project)), itemKeys, hasAnswers: answered !== null };
  return studyOf(protocolOf(project).protocol).readFiles(files, held);
}

export async function previewStudy(
  actor: Actor,
  projectId: string,
  files: Collection,
): Promise<StudyPreview> {
  const { project } = await authorize(actor, projectId, "import");
  return previewOf(await readStudyFiles(project, files));
}

/** For a project that is still to be made. It needs no database. */
export async function previewNewStudy(protocol: Protocol, files: Collection): Promise<StudyPreview> {
  const nothing = { settings: DEFAULT_SETTINGS, materials: {}, itemKeys: new Set<string>() };
  return previewOf(await studyOf(protocol).readFiles(files, nothing));
}

function previewOf(found: StudyFindings): StudyPreview {
  const { texts = [], videos = [], records = [], materials = {}, problems } = found;
  return {
    texts: texts.length,
    videos,
    records: records.length,
    materials: Object.keys(materials),
    problems,
  };
}

function planOfVideos({ videos = [] }: StudyFindings): Plan {
  const clips = videos.map(({ key, file, metadata }) => ({ key, video: file, subtitles: [], metadata }));
  return { ...NO_PLAN, clips };
}

async function storeSetup(projectId: string, { wording, materials = {} }: StudyFindings): Promise<void> {
  if (wording) {
    const change = JSON.stringify({ wording }, (_key, value: unknown) =>
      typeof value === "string" ? storableText(value) : value,
    );
    await db()
      .$executeRaw`UPDATE "Project" SET settings = settings || ${change}::jsonb WHERE id = ${projectId}`;
  }
  for (const [name, given = ""] of Object.entries(materials)) {
    const text = storableText(given);
    await db().material.upsert({
      where: { projectId_name: { projectId, name } },
      create: { projectId, name, text },
      update: { text },
    });
  }
}

/** Imports whatever the project's protocol finds in these files. Safe to repeat. */
export async function importStudy(
  actor: Actor,
  projectId: string,
  files: Collection,
  { storeVideos, modelLabelled, onProgress }: StudyImportOptions = {},
): Promise<StudyImport> {
  const { project } = await authorize(actor, projectId, "import");
  const found = await readStudyFiles(project, files);
  await storeSetup(projectId, found);
  const texts = await storeTexts(projectId, found.texts ?? []);
  const videos = (await storeVideos?.(planOfVideos(found))) ?? { added: 0, unchanged: 0, problems: [] };
  const given = (found.records ?? []).map((record) =>
    modelLabelled ? { ...record, modelLabelled } : record,
  );
  const { problems, ...records } = await storeRecords(projectId, given, onProgress);
  const items = { added: texts.added + videos.added, unchanged: texts.unchanged + videos.unchanged };
  if (records.added > 0) await logActivity(actor, projectId, `imported ${counted(records.added, "record")}`);
  return {
    items,
    records,
    materials: Object.keys(found.materials ?? {}),
    problems: withoutRepeats([...found.problems, ...texts.problems, ...videos.problems, ...problems]),
  };
}
