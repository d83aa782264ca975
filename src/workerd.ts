// workerd compiles no WebAssembly at run time, so there each entry first imports the kernel as a module.
import { useCompiled } from "./core/instance.js";
import kernel from "./kernel.wasm";

useCompiled(kernel);
