// Starts the sidecar on a throwaway store, tells it one thing, and streams an answer.
// It needs Node 20 and `inglenook` on the PATH. Arguments go to `inglenook serve`:
//
//   node examples/node/ask.mjs [--remote URL --model NAME]

import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";

const lines = (input) => createInterface({ input });
const printable = (text) => text.replace(/[^\P{Cc}\n\t]/gu, ""); // no escape sequences

async function connect(sidecar) {
  for await (const line of lines(sidecar.stdout)) {
    const { url, token = process.env.INGLENOOK_TOKEN } = JSON.parse(line);
    return async (path, body) => {
      const response = await fetch(url + path, {
        method: body ? "POST" : "GET",
        headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
        body: JSON.stringify(body),
      });
      if (!response.ok) throw new Error((await response.json()).error.message);
      return response;
    };
  }
  throw new Error("The sidecar did not start.");
}

async function* events(response) {
  for await (const line of lines(Readable.fromWeb(response.body))) {
    if (!line.startsWith("data: {")) continue;
    const event = JSON.parse(line.slice("data: ".length));
    if (event.error) throw new Error(event.error.message);
    yield event;
  }
}

async function converse(call) {
  // A real app keeps this key in the system's keychain, or asks for a passphrase.
  await call("/api/create", { key: randomBytes(32).toString("hex") });
  await call("/api/remember", { text: "I'm vegan." });

  const messages = [{ role: "user", content: "What should I cook tonight?" }];
  const reply = await call("/v1/chat/completions", { model: "inglenook", messages, stream: true });
  for await (const chunk of events(reply)) {
    process.stdout.write(printable(chunk.choices[0]?.delta.content ?? ""));
  }

  const { entries } = await (await call("/api/ledger")).json();
  console.log(`\n\nRequests that left this device: ${entries.length}`);
  for (const entry of entries) console.log(`  ${entry.size} bytes to ${entry.destination}`);
}

const folder = await mkdtemp(join(tmpdir(), "inglenook-"));
const flags = ["--port", "0", "--exit-with-parent", "--store", join(folder, "me.nook")];
const sidecar = spawn("inglenook", ["serve", ...flags, ...process.argv.slice(2)], {
  stdio: ["pipe", "pipe", "inherit"],
});
const ended = once(sidecar, "close").catch(() => console.error("`inglenook` is not on the PATH."));
try {
  await converse(await connect(sidecar));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  sidecar.stdin.end(); // it closes the store and exits
  await ended;
  await rm(folder, { recursive: true });
}
