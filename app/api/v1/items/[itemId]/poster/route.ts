import { endpoint } from "@/app/api/endpoint";
import { posterOf } from "@/lib/pipeline/intake/playback";

const headers = { "content-type": "image/jpeg", "cache-control": "private, max-age=86400" };

export const GET = endpoint(
  { summary: "Get a small picture from a clip", produces: "image/jpeg" },
  async ({ actor, param }) =>
    new Response(new Uint8Array(await posterOf(actor, param("itemId"))), { headers }),
);
