// Builds and serves the playground, once for all the tests in a browser.
import { join } from "node:path";
import { build, preview } from "vite";

export default async function servePlayground(project) {
  const { root } = project.config;
  const outDir = join(root, "build/tested-demo", project.name);
  const config = { root: join(root, "demo"), logLevel: "error", build: { outDir } };
  await build(config);
  const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  project.provide("playground", server.resolvedUrls.local[0]);
  return () => server.close();
}
