// Finds Chromium, Firefox and WebKit, and says how to start each on a page.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * `command` gives the program and arguments that open `url`. Its profile and downloads go in the empty folder `home`.
 * @typedef {{ name: string, command(url: URL, home: string): string[] }} Browser
 */

const QUIET_CHROMIUM =
  "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";

/** The first two numbers of a program's version, or undefined if it does not run. @param {string[]} command */
export function versionOf(...[program, ...args]) {
  const { status, stdout } = spawnSync(program, [...args, "--version"], { encoding: "utf8" });
  return status === 0 ? /\d+\.\d+/.exec(stdout)?.[0] : undefined;
}

/** @returns {Browser | undefined} */
function chromium() {
  const program = ["chromium", "chromium-browser", "google-chrome"].find((name) => versionOf(name));
  if (!program) return undefined;
  return {
    name: `Chromium ${versionOf(program)}`,
    command: (url, home) => [
      program,
      "--headless",
      ...QUIET_CHROMIUM.split(" "),
      // Chromium refuses to start as root with its sandbox on.
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      `--proxy-server=${url.host}`,
      `--user-data-dir=${home}`,
      url.href,
    ],
  };
}

/** @returns {Browser | undefined} */
function firefox() {
  const program = ["firefox", "firefox-esr"].find((name) => versionOf(name));
  if (!program) return undefined;
  const command = (/** @type {URL} */ url, /** @type {string} */ home) => {
    const proxy = { type: 1, http: url.hostname, http_port: +url.port, ssl: url.hostname, ssl_port: +url.port };
    const prefs = Object.entries(proxy).map(
      ([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});`,
    );
    prefs.push(
      `user_pref("browser.download.folderList", 2);`,
      `user_pref("browser.download.dir", ${JSON.stringify(home)});`,
    );
    writeFileSync(join(home, "user.js"), prefs.join("\n"));
    return [program, "--headless", "--profile", home, url.href];
  };
  return { name: `Firefox ${versionOf(program)}`, command };
}

/** @returns {Browser | undefined} */
function webkit() {
  const found = spawnSync("sh", ["-c", "command -v xvfb-run >/dev/null && ls /usr/lib/*/webkit2gtk-*/MiniBrowser"]);
  if (found.status !== 0) return undefined;
  const program = ["xvfb-run", "--auto-servernum", String(found.stdout).split("\n")[0]];
  // MiniBrowser saves downloads in its home folder.
  return { name: `WebKit ${versionOf(...program)}`, command: (url) => [...program, url.href] };
}

/** Chromium and Firefox take the page's own server for their proxy, so their background requests go nowhere. */
export const BROWSERS = {
  Chromium: { find: chromium, needs: "chromium on the PATH (on Debian, apt install chromium)" },
  Firefox: { find: firefox, needs: "firefox on the PATH (on Debian, apt install firefox-esr)" },
  WebKit: { find: webkit, needs: "WebKitGTK's MiniBrowser (on Debian, apt install webkit2gtk-driver xvfb)" },
};
