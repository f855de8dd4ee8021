import { z } from "zod";
import { ItemStage } from "@/lib/platform/database/generated/enums";

export type { ItemStage };

export const itemStageSchema = z.enum(ItemStage);
