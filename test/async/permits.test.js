// These tests run the source. Through meltAsync, a permit that is not given back soon lapses, and so shows only as a delay.
import { expect, test } from "vitest";
import { Abort } from "../../src/async/abort.ts";
import { Permits } from "../../src/async/permits.ts";
import { Turns } from "../../src/async/turns.ts";

test.each([
  ["before", (abort, release) => [abort(), release()]],
  ["after", (abort, release) => [release(), abort()]],
])("a call that is aborted just %s it is handed a permit leaves that for the next", async (_, inOrder) => {
  const permits = new Permits(1);
  const controller = new AbortController();
  const [holder, waiter, next] = [new Turns(), new Turns(new Abort(controller.signal)), new Turns()];
  const permit = permits.tryAcquire(holder);
  const waiting = permits.acquire(waiter);
  inOrder(
    () => controller.abort("enough"),
    () => permits.release(permit),
  );
  await expect(waiting).rejects.toBe("enough");
  expect(permits.tryAcquire(next)?.deref()).toBe(next);
  expect(permits.tryAcquire(waiter)).toBeUndefined();
});
