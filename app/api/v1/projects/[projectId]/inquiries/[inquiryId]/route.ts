import { endpoint } from "@/app/api/endpoint";
import { removeInquiry } from "@/lib/pipeline/inquiry/start";

export const DELETE = endpoint({ summary: "Remove an inquiry, with its answers" }, ({ actor, param }) =>
  removeInquiry(actor, param("projectId"), param("inquiryId")),
);
