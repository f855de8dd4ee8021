import { db } from "@/lib/platform/database/client";
import { fromJson } from "@/lib/platform/database/json";
import type { InquiryAnswers, InquiryResult } from "@/lib/protocols/inquiry";
import type { JsonObject } from "@/lib/protocols/protocol";

/** The sheets that results are made of, as a `where`. */
export const ANSWERED = { isAsked: true, NOT: { answers: { equals: {} } } };

/** Oldest first, and one at a time, so that other requests get their turn. No role check: callers authorize. */
export async function loadInquiries(projectId: string, itemId?: string): Promise<InquiryResult[]> {
  const inquiries = await db().inquiry.findMany({ where: { projectId }, orderBy: { id: "asc" } });
  const results: InquiryResult[] = [];
  for (const { id, kind, modelName, options, takesVideo } of inquiries) {
    const sheets = await db().inquirySheet.findMany({
      where: { inquiryId: id, itemId, ...ANSWERED },
      select: { answers: true, item: { select: { key: true } } },
    });
    const answers = sheets.map((sheet) => [sheet.item.key, fromJson<InquiryAnswers>(sheet.answers)] as const);
    results.push({
      id,
      kind,
      model: modelName,
      options: fromJson<JsonObject>(options),
      withoutSound: !takesVideo,
      // With no prototype, since a user's id may be "constructor".
      answers: Object.assign(Object.create(null) as InquiryResult["answers"], Object.fromEntries(answers)),
    });
  }
  return results;
}
