// workerd compiles no WebAssembly at run time, so here the kernel is imported as a module.
import { useCompiled } from "./instance.js";
import kernel from "./kernel.wasm";

useCompiled(kernel);

export * from "./index.js";
