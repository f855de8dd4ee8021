import { openEndpoint } from "@/app/api/endpoint";
import { describeApi } from "@/app/api/openapi";
import { listRoutes } from "@/app/api/routes";

export const GET = openEndpoint({ summary: "This description of the API" }, async () =>
  describeApi(await listRoutes()),
);
