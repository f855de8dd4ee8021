import { endpoint } from "@/app/api/endpoint";
import { getClip } from "@/lib/pipeline/overview/item-list";

export const GET = endpoint({ summary: "Give a clip's video address and subtitles" }, ({ actor, param }) =>
  getClip(actor, param("itemId")),
);
