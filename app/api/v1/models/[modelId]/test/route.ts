import { endpoint } from "@/app/api/endpoint";
import { testModel } from "@/lib/pipeline/models/test-model";

export const POST = endpoint(
  { summary: "Send a model one full-size drafting request" },
  ({ actor, param, request }) => testModel(actor, param("modelId"), request.signal),
);
