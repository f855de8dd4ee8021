import { endpoint } from "@/app/api/endpoint";
import { inquiryOrderSchema } from "@/lib/pipeline/inquiry/order";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const POST = endpoint(
  { summary: "Estimate the calls and tokens of an inquiry, and start nothing", body: inquiryOrderSchema },
  ({ actor, param, body }) => askReporter("estimateInquiry", actor, param("projectId"), body),
);
