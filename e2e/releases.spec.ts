import fs from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import type { AssignmentView } from "../lib/pipeline/annotation/assignment";
import { expectAccessible } from "./axe";
import { Records } from "./database";
import { test } from "./fixtures";
import { post, sampleProject } from "./sample-project";
import { button } from "./steps";
