// Runs each job in a worker of its own, under one progress bar.

import { byId, keepingFocus } from "./dom.js";
import type { Jobs, Reply } from "./messages.js";

/** Resolves to undefined if the job is stopped, and rejects with a Failure. */
export interface Job<T> {
  result: Promise<T | undefined>;
  stop(): void;
}

const running = new Map<Job<unknown>, { activity: string; share?: number }>();
let idle: Worker | undefined;

function showProgress(): void {
  const states = [...running.values()];
  const share = states[0]?.share;
  keepingFocus(() => byId("busy").toggleAttribute("hidden", states.length === 0));
  byId("activity").textContent = states.map(({ activity }) => activity).join(", ");
  if (share === undefined) byId("progress").removeAttribute("value");
  else byId<HTMLProgressElement>("progress").value = share;
}

export function stopAllJobs(): void {
  for (const job of running.keys()) job.stop();
}

export function startJob<Name extends keyof Jobs>(
  activity: string,
  name: Name,
  ...args: Parameters<Jobs[Name]>
): Job<Awaited<ReturnType<Jobs[Name]>>> {
  const worker = idle ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  idle = undefined;
  const job = {} as Job<Awaited<ReturnType<Jobs[Name]>>>;
  const end = (keepWorker: boolean): void => {
    if (!running.delete(job)) return;
    showProgress();
    worker.onmessage = worker.onerror = null;
    // Tracing holes and a round of timing never pause, so the only way to stop them is to end the worker.
    if (keepWorker && !idle) idle = worker;
    else worker.terminate();
  };
  job.result = new Promise((resolve, reject) => {
    job.stop = () => {
      end(false);
      resolve(undefined);
    };
    worker.onerror = () => {
      end(false);
      reject({ message: "the worker stopped; try again, or with a smaller grid" });
    };
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("activity" in data) {
        running.set(job, data);
        return showProgress();
      }
      end(true);
      if ("failure" in data) reject(data.failure);
      else resolve(data.result as Awaited<ReturnType<Jobs[Name]>>);
    };
  });
  running.set(job, { activity });
  showProgress();
  worker.postMessage({ name, args });
  return job;
}
