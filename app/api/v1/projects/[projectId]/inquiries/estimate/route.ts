import { endpoint } from "@/app/api/endpoint";
import { inquiryOrderSchema } from "@/lib/pipeline/inquiry/order";
import { estimateInquiry } from "@/lib/pipeline/inquiry/start";

export const POST = endpoint(
  { summary: "Estimate the calls and tokens of an inquiry, and start nothing", body: inquiryOrderSchema },
  ({ actor, param, body }) => estimateInquiry(actor, param("projectId"), body),
);
