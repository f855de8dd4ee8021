import { endpoint } from "@/app/api/endpoint";
import { listUsers } from "@/lib/team/users";

export const GET = endpoint({ summary: "List every account" }, ({ actor }) => listUsers(actor));
