// The process that reads large subtitle and chain files for the web server.
import { runErrand } from "@/lib/pipeline/intake/apart/task";
import { serveErrands } from "@/lib/platform/side-process";

await serveErrands(runErrand);
