// meltAsync(request) in a Node HTTP handler.
import { once } from "node:events";
import { Agent, createServer, request } from "node:http";
import { text } from "node:stream/consumers";
import { meltAsync } from "cheese-melt";
import { afterAll, beforeAll, expect, test } from "vitest";
import { SAMPLE } from "../support/command.js";

const agent = new Agent({ keepAlive: true, maxSockets: 1 });
const server = createServer(async (request, response) => {
  if (request.url === "/stall") return response.write("3 3\n0 0 0\n0 2 0\n0 0 0\n");
  const signal = request.url === "/hurry" ? AbortSignal.timeout(50) : undefined;
  const outcome = await meltAsync(request, { signal }).catch((error) => error);
  response.end(String(outcome.hours ?? outcome.name));
});
let connections = 0;
server.on("connection", () => connections++);
beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
afterAll(() => server.close().closeAllConnections());

const post = (path) => request({ host: "127.0.0.1", port: server.address().port, method: "POST", path, agent });
const replyTo = async (sent) => (await once(sent, "response"))[0];

test.each([
  ["a bad grid", `2 2\n0 2\n${"0 0\n".repeat(2 ** 20)}`, "CheeseError"],
  ["a second case", SAMPLE.repeat(20000), "4"],
])("after %s the client gets the reply, and the connection serves again", async (_, body, reply) => {
  const before = connections;
  for (let round = 0; round < 2; round++) expect(await text(await replyTo(post("/").end(body)))).toBe(reply);
  expect(connections - before).toBeLessThanOrEqual(1);
});

test("an abort during a stalled upload leaves the handler free to reply", async () => {
  const upload = post("/hurry");
  upload.write(SAMPLE.slice(0, 40));
  expect(await text(await replyTo(upload))).toBe("TimeoutError");
  upload.end();
});

test("a client's stalled response is still released", async () => {
  const response = await replyTo(post("/stall").end());
  await expect(meltAsync(response)).rejects.toMatchObject({ code: "BAD_INPUT" });
  expect(response.destroyed).toBe(true);
});
