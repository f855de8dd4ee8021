import { db } from "@/lib/platform/database/client";
import type { UsageRow } from "@/lib/protocols/variant/usage";
import type { LabelList } from "@/lib/protocols/variant/variant";

interface Row extends Omit<UsageRow, "labels"> {
  value: string | string[] | null;
}

/** How often each field is filled, and with which labels of these lists. No role check. */
export async function loadUsage(projectId: string, lists: readonly LabelList[]): Promise<UsageRow[]> {
  const listed = lists.flatMap(({ fields }) => fields);
  const rows = await db().$queryRaw<Row[]>`
    WITH turn AS (
      SELECT turn.id, handed.answers
      FROM "Assignment" turn JOIN "Item" item ON item.id = turn."itemId"
        LEFT JOIN "Submission" handed ON handed."assignmentId" = turn.id
      WHERE item."projectId" = ${projectId}
    ), held AS (
      SELECT 'drafted' AS kind, entry.key, entry.value
      FROM "Episode" episode JOIN "Draft" draft ON draft."episodeId" = episode.id, jsonb_each(draft.values) entry
      WHERE episode."projectId" = ${projectId} AND episode.current
      UNION ALL
      SELECT 'verified', entry.key, entry.value
      FROM "Episode" episode JOIN "Resolution" verified ON verified.id = episode."resolutionId",
        jsonb_each(verified.values) entry
      WHERE episode."projectId" = ${projectId}
      UNION ALL
      SELECT 'answer', entry.key, entry.value
      FROM turn, jsonb_array_elements(turn.answers -> 'episodes') episode, jsonb_each(episode -> 'values') entry
      UNION ALL
      SELECT 'answer', verdict.field, COALESCE(verdict.value, draft.values -> verdict.field)
      FROM turn JOIN "Verdict" verdict ON verdict."assignmentId" = turn.id
        LEFT JOIN "Draft" draft ON draft."episodeId" = verdict."episodeId"
      WHERE turn.answers IS NULL AND verdict.kind <> 'rejected'
      UNION ALL
      SELECT 'answer', split_part(ruling.point, '/', 3), ruling.choice -> 'value'
      FROM "Review" review JOIN "Ruling" ruling ON ruling."reviewId" = review.id
      WHERE review."projectId" = ${projectId} AND review."isOpen" AND ruling.point LIKE '%/field/%'
    )
    SELECT key AS field, CASE WHEN key = ANY(${listed}) THEN value END AS value,
      count(*) FILTER (WHERE kind = 'answer')::int AS answers,
      count(*) FILTER (WHERE kind = 'drafted')::int AS drafted,
      count(*) FILTER (WHERE kind = 'verified')::int AS verified
    FROM held WHERE value <> 'null' GROUP BY 1, 2`;
  return rows.map(({ value, ...row }) => ({ ...row, labels: [value ?? []].flat() }));
}
