import { expect, inject } from "vitest";
import { same } from "./grids.js";

// Node takes longer to load extra certificates than the command takes to run. Only an install may need them.
if (!inject("usesRegistry")) delete process.env.NODE_EXTRA_CA_CERTS;

// toEqual walks a typed array one element at a time. Equal ones can skip that, and others still get its report.
expect.addEqualityTesters([(a, b) => (ArrayBuffer.isView(a) && ArrayBuffer.isView(b) && same(a, b)) || undefined]);
