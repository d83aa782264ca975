// Runs one job at a time in the worker, with a progress bar. A new job cancels the one before.

import { byId, onClick } from "./dom.js";
import type { Jobs, Reply } from "./messages.js";

/** Quicker jobs show no bar, which would only flicker. */
const SHOW_AFTER_MS = 150;

let worker: Worker | undefined;
let cancel: (() => void) | undefined;

function showProgress(activity: string, share?: number): void {
  byId("activity").textContent = activity;
  if (share === undefined) byId("progress").removeAttribute("value");
  else byId<HTMLProgressElement>("progress").value = share;
}

export function cancelJob(): void {
  cancel?.();
}

/** Resolves to undefined if the job is cancelled, and rejects with a Failure. */
export function runJob<Name extends keyof Jobs>(
  activity: string,
  name: Name,
  ...args: Parameters<Jobs[Name]>
): Promise<Awaited<ReturnType<Jobs[Name]>> | undefined> {
  cancelJob();
  worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const own = worker;
  showProgress(activity);
  const timer = setTimeout(() => byId("busy").removeAttribute("hidden"), SHOW_AFTER_MS);

  return new Promise((resolve, reject) => {
    const end = (keepWorker: boolean): void => {
      clearTimeout(timer);
      byId("busy").hidden = true;
      own.onmessage = own.onerror = null;
      cancel = undefined;
      if (keepWorker) return;
      // Parsing and timing never pause, so the only way to stop them is to end the worker.
      own.terminate();
      worker = undefined;
    };
    cancel = () => {
      end(false);
      resolve(undefined);
    };
    own.onerror = () => {
      end(false);
      reject({ message: "the worker stopped; try again, or with a smaller grid" });
    };
    own.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("activity" in data) return showProgress(data.activity, data.share);
      end(true);
      if ("failure" in data) reject(data.failure);
      else resolve(data.result as Awaited<ReturnType<Jobs[Name]>>);
    };
    own.postMessage({ name, args });
  });
}

onClick("cancel", cancelJob);
