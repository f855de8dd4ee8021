import type { Collection } from "@/lib/formats/collection/collection";
import type { Problem } from "@/lib/formats/problem";
import type { Values } from "./field";
import type { InquiryKind, InquiryResult } from "./inquiry";
import type { JsonObject, ProtocolSettings } from "./protocol";
import type { Annotation } from "./verdict";
import type { Writing } from "./writing";

/* What a protocol without adjudication does with its records. It is pure, but only the server and commands load it. */

export interface StudyItem {
  /** A stored item's, by which a screen can show it. */
  id?: string;
  /** The user's own id. */
  key: string;
  text: string | null;
  /** Raters see only what the protocol's `brief` makes of it. */
  metadata: JsonObject;
  /** Null for a text, and for a video that does not play yet. */
  video: { duration: number; hasAudio: boolean } | null;
}

/** One rater's answers on one item. */
export interface StudyRecord {
  item: string;
  /** Their id in files: the one that they came with, or a random one. Never a name. */
  rater: string;
  /** The item is their own: they wrote it. */
  isAuthor: boolean;
  values: Values;
  evidence: Annotation["evidence"];
  /** What its file held beside the answers, so that an export loses nothing. */
  extras: JsonObject;
  modelLabelled: boolean;
  /** Reasons to doubt that it was given with care. */
  flags: readonly string[];
  /** What the rater said of themselves. It is loaded only for an export that asks for it. */
  profile?: JsonObject;
}

/** By name: the text of the files that a project keeps and raters never see, such as a catalogue of prompts. */
export type Materials = Readonly<Partial<Record<string, string>>>;

export interface StudySetup {
  settings: ProtocolSettings;
  materials: Materials;
}

export interface StudyData extends StudySetup {
  /** By key. */
  items: readonly StudyItem[];
  /** Each rater's latest on each item, in the order in which they came. */
  records: readonly StudyRecord[];
  inquiries: readonly InquiryResult[];
}

export type IncomingRecord = Pick<StudyRecord, "item" | "rater" | "values"> &
  Partial<StudyRecord> & { file: string };

/** What a project has when files come in. */
export interface HeldStudy extends StudySetup {
  itemKeys: ReadonlySet<string>;
  /** Someone has answered something, whether or not they have handed it in. */
  hasAnswers?: boolean;
}

/** What a protocol finds in the files that someone chose. */
export interface StudyFindings {
  /** Replaces the project's. */
  wording?: ProtocolSettings["wording"];
  materials?: Materials;
  /** `file` is where each comes from. */
  texts?: { key: string; text: string; metadata?: JsonObject; file: string }[];
  videos?: { key: string; metadata?: JsonObject; file: string }[];
  records?: IncomingRecord[];
  problems: Problem[];
}

/** A text, or the video of the item with this key. */
export type StudyFile = { path: string; text: string } | { path: string; videoOf: string };

/** One line, with the names behind it. */
export interface Gap {
  summary: string;
  names: string[];
}

export interface ReportRequest {
  query: Readonly<Partial<Record<string, string>>>;
  /** A long computation awaits it often, so that saves are not held up. */
  giveWay: () => Promise<void> | undefined;
}

/** A rater who is erased, with the keys of the items that they wrote. */
export interface Erased {
  rater: string;
  items: readonly string[];
}

export interface Study {
  /** A sentence or two for the import page and `--help`: which files it takes. */
  takes: string;
  /** Videos are listed in `files`, but cannot be read. */
  readFiles(files: Collection, held: HeldStudy): Promise<StudyFindings>;
  /** The benchmark's own layout, which `readFiles` reads back. Paths stay inside their folder. */
  writeFiles(data: StudyData): StudyFile[];
  /** Items for which it gives the same are opened together, where a lead opens some at random. */
  openedWith?: (metadata: JsonObject) => string;
  /** What the project's items lack, such as a generator's missing videos. */
  gaps?: (data: StudyData) => Gap[];
  /** By name: figures for the protocol's own screens, as JSON data. Undefined where the query names nothing. */
  reports?: Readonly<Partial<Record<string, (data: StudyData, request: ReportRequest) => unknown>>>;
  inquiries?: readonly InquiryKind[];
  /** The materials that hold something of an erased rater's, without it. Needed wherever one can. */
  forget?(materials: Materials, erased: Erased): Materials;
  /** Where participants can write the items themselves. */
  writing?: Writing;
}
