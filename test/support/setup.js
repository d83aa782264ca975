import { expect } from "vitest";
import { same } from "./grids.js";

// toEqual walks a typed array one element at a time. Equal ones can skip that, and others still get its report.
expect.addEqualityTesters([(a, b) => (ArrayBuffer.isView(a) && ArrayBuffer.isView(b) && same(a, b)) || undefined]);
