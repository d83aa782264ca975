// Starts Firefox or WebKit on a page.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { env, inProject, run, skip } from "./project.js";

/**
 * `open` returns a function that closes the browser.
 * @typedef {{ name: string, open(url: URL, downloads: string): () => Promise<void> }} Browser
 */

/** @param {string} program @param {string[]} args */
function start(program, ...args) {
  const child = spawn(program, args, { env, stdio: "ignore", detached: true });
  const exited = once(child, "exit");
  return async () => {
    if (child.pid && child.exitCode === null) process.kill(-child.pid);
    await exited;
  };
}

/** @returns {Browser[]} */
function firefox() {
  const program = ["firefox", "firefox-esr"].find((name) => !spawnSync(name, ["--version"]).error);
  if (!program) return skip("Firefox", "firefox on the PATH");
  const open = (/** @type {URL} */ url, /** @type {string} */ downloads) => {
    const profile = mkdtempSync(inProject("profile-"));
    // With a proxy that is the page's own server, Firefox's background requests go nowhere.
    const proxy = { type: 1, http: url.hostname, http_port: +url.port, ssl: url.hostname, ssl_port: +url.port };
    const prefs = Object.entries(proxy).map(
      ([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});`,
    );
    prefs.push(
      `user_pref("browser.download.folderList", 2);`,
      `user_pref("browser.download.dir", ${JSON.stringify(downloads)});`,
    );
    writeFileSync(join(profile, "user.js"), prefs.join("\n"));
    return start(program, "--headless", "--profile", profile, url.href);
  };
  return [{ name: run(program, "--version"), open }];
}

/** @returns {Browser[]} */
function webkit() {
  const found = spawnSync("sh", ["-c", "command -v xvfb-run >/dev/null && ls /usr/lib/*/webkit2gtk-*/MiniBrowser"]);
  if (found.status !== 0) return skip("WebKit", "Debian's webkit2gtk-driver and xvfb");
  const [program] = String(found.stdout).split("\n");
  // MiniBrowser saves downloads in its home folder.
  const name = run("xvfb-run", "--auto-servernum", program, "--version").split("\n").at(-1) ?? "WebKit";
  return [
    {
      name,
      open: (url, downloads) => start("xvfb-run", "--auto-servernum", "env", `HOME=${downloads}`, program, url.href),
    },
  ];
}

export function browsers() {
  return [...firefox(), ...webkit()];
}
