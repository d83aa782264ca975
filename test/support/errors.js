import { CheeseError } from "cheese-melt";
import { expect } from "vitest";

/** The CheeseError that `call` throws. Any other outcome fails the test. */
export function errorOf(call) {
  try {
    call();
  } catch (error) {
    expect(error).toBeInstanceOf(CheeseError);
    return error;
  }
  throw new Error("expected a CheeseError, but nothing was thrown");
}

export function refusal(code, message, more = {}) {
  return { name: "CheeseError", code, message: expect.stringMatching(message), ...more };
}
