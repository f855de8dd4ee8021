import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { foldKey } from "@/lib/formats/file-names";
import { quoted } from "@/lib/formats/problem";
import { type Prisma, transaction } from "@/lib/platform/database/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import type { JsonObject } from "@/lib/protocols/protocol";
import type { StudyFindings } from "@/lib/protocols/study";
import { MAX_TEXT_LENGTH, storableText } from "@/lib/protocols/value";
import { lockIds, storedName } from "../intake/clip-ids";
import { storableMetadata } from "../intake/metadata";
import { type ImportReport, keepingProblems, refusal } from "../intake/report";

type IncomingText = NonNullable<StudyFindings["texts"]>[number];
type CheckedText = Required<IncomingText>;

/** An id becomes a file's name in exports. */
const MAX_KEY_BYTES = 200;

function faultOfKey(key: string): string | undefined {
  if (/^\.*$/.test(key)) return "is empty";
  if (/[/\\]/.test(key)) return "has a slash in it";
  if (/\p{Cc}/u.test(key) || !key.isWellFormed()) return "has a control character in it";
  return Buffer.byteLength(key) > MAX_KEY_BYTES ? `is longer than ${MAX_KEY_BYTES} bytes` : undefined;
}

function checked({ key, text, metadata = {}, file }: IncomingText): CheckedText {
  const fault = faultOfKey(key);
  if (fault) throw refusal("invalid", file, `The id ${quoted(key)} ${fault}, so it cannot name a file.`);
  if (text.length > MAX_TEXT_LENGTH) {
    const most = MAX_TEXT_LENGTH.toLocaleString("en");
    throw refusal("invalid", file, `The text of ${quoted(key)} is longer than ${most} characters.`);
  }
  return { key, text: storableText(text), metadata: storableMetadata(metadata, key, file), file };
}

/** Makes items of texts. One that people have begun on keeps its text. Safe to repeat. */
export function storeTexts(projectId: string, texts: readonly IncomingText[]): Promise<ImportReport> {
  return transaction(async (tx) => {
    const report: ImportReport = { added: 0, unchanged: 0, problems: [] };
    await lockIds(tx, projectId);
    const items = await tx.item.findMany({
      where: { projectId },
      select: { id: true, key: true, text: true, metadata: true, _count: { select: { assignments: true } } },
    });
    const held = new Map(items.map((item) => [foldKey(item.key), item]));
    const fresh = new Map<string, Prisma.ItemCreateManyInput>();

    for (const { key, text, metadata, file } of keepingProblems(texts, report.problems, checked)) {
      const refuse = (message: string): number => report.problems.push({ severity: "error", file, message });
      const item = held.get(foldKey(key));
      if (fresh.has(foldKey(key))) {
        refuse(`The id ${quoted(key)} comes twice. The first is kept.`);
      } else if (!item) {
        const data = { projectId, key, text, metadata: toJson(metadata), fileName: storedName(file) };
        fresh.set(foldKey(key), { ...data, id: randomUUID(), state: "ready" });
      } else if (item.text !== text && item._count.assignments > 0) {
        refuse(`${quoted(key)} has another text here, which people have worked on. Give this one a new id.`);
      } else {
        const merged = { ...fromJson<JsonObject>(item.metadata), ...metadata };
        const isSame = item.text === text && isDeepStrictEqual(merged, item.metadata);
        if (!isSame)
          await tx.item.update({ where: { id: item.id }, data: { text, metadata: toJson(merged) } });
        report[isSame ? "unchanged" : "added"]++;
      }
    }
    await tx.item.createMany({ data: [...fresh.values()] });
    return { ...report, added: report.added + fresh.size };
  });
}
