import { prepare } from "./prepare.mjs";
import { fail } from "./run.mjs";

await prepare("cli", "site").catch(fail);
console.log("The command line and the site are built.");
