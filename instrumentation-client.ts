// Next runs this in the browser before any page's code.
import "@/lib/client/no-eval";
