import { endpoint } from "@/app/api/endpoint";
import { listInquiries } from "@/lib/pipeline/inquiry/list";
import { inquiryOrderSchema } from "@/lib/pipeline/inquiry/order";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint(
  { summary: "List what a study can ask models, and what they have been asked" },
  ({ actor, param }) => listInquiries(actor, param("projectId")),
);

export const POST = endpoint(
  {
    summary: "Put a study's questions to a model, or go on with what it has not answered",
    body: inquiryOrderSchema,
  },
  ({ actor, param, body }) => askReporter("startInquiry", actor, param("projectId"), body),
);
