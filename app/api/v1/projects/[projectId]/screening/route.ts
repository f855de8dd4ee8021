import { endpoint } from "@/app/api/endpoint";
import { getScreening } from "@/lib/pipeline/screening/grid";
import { screeningOrderSchema, startScreening } from "@/lib/pipeline/screening/start-screening";

export const GET = endpoint(
  { summary: "Count the screened clips, and give the latest run" },
  ({ actor, param }) => getScreening(actor, param("projectId")),
);

export const POST = endpoint(
  { summary: "Have a model screen clips", body: screeningOrderSchema },
  ({ actor, param, body }) => startScreening(actor, param("projectId"), body),
);
