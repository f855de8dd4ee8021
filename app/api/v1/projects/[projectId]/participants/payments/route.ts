import { z } from "zod";
import { download } from "@/app/api/download";
import { endpoint } from "@/app/api/endpoint";
import { listParticipants, paymentCsv } from "@/lib/pipeline/participants/roll";

export const GET = endpoint(
  {
    summary: "Download the table for paying participants",
    query: z.object({ link: z.uuid().optional().describe("Only those of this link.") }),
    produces: "text/csv",
  },
  async ({ actor, param, query }) => {
    const table = paymentCsv(await listParticipants(actor, param("projectId"), query.link));
    return download("payments.csv", table, { "content-type": "text/csv; charset=utf-8" });
  },
);
