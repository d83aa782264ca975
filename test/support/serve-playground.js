// Builds and serves the playground, once for all the browser tests.
import { join } from "node:path";
import { build, preview } from "vite";

export default async function servePlayground(project) {
  const { root } = project.config;
  const config = { root: join(root, "demo"), logLevel: "error", build: { outDir: join(root, "build/tested-demo") } };
  await build(config);
  const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  project.provide("playground", server.resolvedUrls.local[0]);
  return () => server.close();
}
