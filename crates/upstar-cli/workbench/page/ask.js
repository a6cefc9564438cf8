// Asks the server a question. To drop the connection is to cancel the work.

const BUSY = 503;

/** @type {Failure} */
const NO_SERVER = {
  message: "the server does not answer",
  help: "start `upstar serve` again; nothing here is lost",
  stopped: "unreachable",
};

/**
 * Calls `hear` with each line of the answer as it arrives, and never after an abort.
 * @param {Question} question
 * @param {AbortSignal} signal
 * @param {(finding: Finding) => void} hear
 */
export async function ask(question, signal, hear) {
  const headers = { "content-type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(question), signal };
  const response = await fetch("ask", request).catch(() => null);
  const reader = response?.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const piece = await reader?.read().catch(() => null);
    if (signal.aborted || piece?.done) return;
    if (!piece) return hear({ failure: NO_SERVER });
    const lines = (unfinished + piece.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      /** @type {Finding} */
      const finding = JSON.parse(line);
      if (finding.failure && response?.status === BUSY) finding.failure.stopped = "busy";
      if (!signal.aborted) hear(finding);
    }
  }
}
