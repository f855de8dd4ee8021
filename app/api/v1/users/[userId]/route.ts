import { endpoint } from "@/app/api/endpoint";
import { changeUser, userChangeSchema } from "@/lib/team/users";

export const PATCH = endpoint(
  {
    summary: "Deactivate or reactivate an account, or change whether it is an admin",
    body: userChangeSchema,
  },
  ({ actor, param, body }) => changeUser(actor, param("userId"), body),
);
