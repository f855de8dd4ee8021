// The least that a server can do and still keep what it is sent. Its argument is the file to append to.
import fs from "node:fs";
import http from "node:http";

const file = fs.openSync(String(process.argv[2]), "a");
const record = Buffer.alloc(200, "x");

const server = http.createServer({ keepAliveTimeout: 0 }, (request, response) => {
  request.resume().on("end", () => {
    fs.writeSync(file, record);
    fs.fsyncSync(file);
    response.end("{}");
  });
});
server.listen(0, "127.0.0.1", () => process.send?.(server.address() ?? {}));
process.on("disconnect", () => process.exit());
