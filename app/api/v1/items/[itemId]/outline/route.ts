import { endpoint } from "@/app/api/endpoint";
import { outlineOf } from "@/lib/pipeline/outline";

export const GET = endpoint({ summary: "Read a clip's frame rate and waveform" }, ({ actor, param }) =>
  outlineOf(actor, param("itemId")),
);
