// meltAsync(request), and of a web stream made from it, in a Node HTTP handler.
import { once } from "node:events";
import { Agent, createServer, request } from "node:http";
import { text } from "node:stream/consumers";
import { meltAsync } from "cheese-melt";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runScript, SAMPLE } from "../support/command.js";

const agent = new Agent({ keepAlive: true, maxSockets: 1 });
/** A request's body as a framework gives it, which closes the connection when it is cancelled. */
function bodyOf(request) {
  const chunks = request[Symbol.asyncIterator]();
  return new ReadableStream({
    pull: (controller) => chunks.next().then(({ value }) => controller.enqueue(value)),
    cancel: () => request.destroy(),
  });
}
const server = createServer(async (request, response) => {
  if (request.url === "/stall") return response.write("3 3\n0 0 0\n0 2 0\n0 0 0\n");
  const signal = request.url === "/hurry" ? AbortSignal.timeout(50) : undefined;
  const outcome = await meltAsync(request.url === "/web" ? bodyOf(request) : request, { signal }).catch(
    (error) => error,
  );
  // A handler may do a little more before it replies.
  await new Promise(setImmediate);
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

test("a handler that is given a web stream can reply before that is cancelled", async () => {
  const upload = post("/web").on("error", () => {});
  upload.write("3 3\n0 0 0\n0 2 0\n0 0 0\n");
  expect(await text(await replyTo(upload))).toBe("CheeseError");
  await once(upload.socket, "close");
});

test("leaving a stream from Readable.toWeb early throws nothing later", () => {
  const { status, stdout, stderr } =
    runScript(`import { Readable } from "node:stream"; import { meltAsync } from "cheese-melt";
    let refused = 0;
    for (let i = 0; i < 40; i++) {
      const chunks = Array.from({ length: 99 }, (_, n) => Buffer.from((n === i ? "0 2\\n" : "0 1\\n").repeat(999)));
      await meltAsync(Readable.toWeb(Readable.from(chunks))).catch(() => refused++);
    }
    console.log(refused);`);
  expect([status, stdout, stderr]).toEqual([0, "40\n", ""]);
});
