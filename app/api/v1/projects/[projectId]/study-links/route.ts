import { endpoint } from "@/app/api/endpoint";
import { newLinkSchema } from "@/lib/pipeline/participants/link-input";
import { createLink, listLinks } from "@/lib/pipeline/participants/links";

export const GET = endpoint({ summary: "List a project's study links" }, ({ actor, param }) =>
  listLinks(actor, param("projectId")),
);

export const POST = endpoint(
  { summary: "Make a study link", body: newLinkSchema },
  ({ actor, param, body }) => createLink(actor, param("projectId"), body),
);
