import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { createInterface } from "node:readline";

/** The URL that a server prints once it listens. Rejects, with its log, if it ends first. */
export function listeningUrl(program: ChildProcessWithoutNullStreams, name: string) {
  let log = "";
  program.stderr.on("data", (text) => {
    log += text;
  });
  return new Promise<string>((resolve, reject) => {
    program.on("error", reject);
    program.on("close", () => reject(new Error(`${name} ended:\n${log}`)));
    createInterface(program.stdout).on("line", (line) => {
      const url = /^Listening on (\S+)/.exec(line)?.[1];
      if (url) resolve(url);
    });
  });
}
