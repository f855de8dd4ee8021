// The process that reads large subtitle and chain files for the web server.
import { serveErrands } from "@/lib/pipeline/intake/apart/reader";

await serveErrands();
