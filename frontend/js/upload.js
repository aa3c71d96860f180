import { one } from "./dom.js";
import { onFiles, send, showFailure } from "./send.js";

const PARAMETERS = ["branch", "commit", "workload", "metric"];

/**
 * Uploads the profiles that a form is given, one upload at a time.
 * @param {HTMLFormElement} form
 */
export function acceptUploads(form) {
  let queue = Promise.resolve();
  keptReceipts().forEach((receipt) => void showReceipt(addRow(receipt.title), receipt));
  onFiles(form, (files) => {
    if (files.length === 0 || !form.reportValidity()) return;
    const fields = new FormData(form);
    for (const batch of fields.has("together") ? [files] : files.map((file) => [file])) {
      const title = batch.map((file) => file.name).join(" + ");
      const row = addRow(title);
      queue = queue.then(async () => {
        for (const [at, receipt] of (await upload(form, fields, batch, row, title)).entries()) {
          history.replaceState({ receipts: [...keptReceipts(), receipt] }, "");
          await showReceipt(at === 0 ? row : addRow(title), receipt);
        }
      });
    }
  });
}

/**
 * Sends the archive that a form is given, and then shows the page with its sources.
 * @param {HTMLFormElement} form
 */
export function acceptSources(form) {
  const status = one(form, "[data-status]", HTMLElement);
  onFiles(form, async (files) => {
    if (files.length === 0) return;
    status.hidden = false;
    status.className = "quiet";
    try {
      await send(form, form.dataset.url ?? "", files, (_done, text) => (status.textContent = text));
      location.reload();
    } catch (failure) {
      showFailure(status, failure);
    }
  });
}

/** @typedef {{title: string, status: string, runUrl?: string}} Receipt one without a run is a refusal */

/**
 * Receipts go with this entry in the history, so that Back finds them.
 * @returns {Receipt[]}
 */
function keptReceipts() {
  return history.state?.receipts ?? [];
}

/** @param {string} title */
function addRow(title) {
  const template = one(document, "[data-upload-row]", HTMLTemplateElement);
  const row = one(document.importNode(template.content, true), "section", HTMLElement);
  one(row, "h2", HTMLElement).textContent = title;
  one(row, "[data-status]", HTMLElement).textContent = "Waiting…";
  one(document, "[data-uploads]", HTMLElement).prepend(row);
  return row;
}

/**
 * @param {HTMLFormElement} form
 * @param {FormData} fields
 * @param {File[]} files
 * @param {HTMLElement} row
 * @param {string} title
 * @returns {Promise<Receipt[]>} several for an archive whose profiles are kept apart
 */
async function upload(form, fields, files, row, title) {
  const root = form.dataset.root;
  const query = new URLSearchParams(PARAMETERS.map((name) => [name, String(fields.get(name))]));
  if (!fields.has("together")) query.set("archives", "apart");
  const url = `${root}api/v1/projects/${encodeURIComponent(String(fields.get("project")))}/runs?${query}`;
  try {
    const answer = await send(form, url, files, (done, text) => {
      one(row, "progress", HTMLProgressElement).value = done;
      one(row, "[data-status]", HTMLElement).textContent = text;
    });
    const status = answer.status === 200 ? "This run was here already, so nothing was added." : "Stored.";
    const runs = answer.runs?.split(",") ?? [answer.body.id];
    return runs.map((id, at) => ({ title: runs.length > 1 ? `${title}: profile ${at + 1} of ${runs.length}` : title, status, runUrl: `${root}runs/${id}` }));
  } catch (failure) {
    return [{ title, status: failure instanceof Error ? failure.message : String(failure) }];
  }
}

/**
 * @param {HTMLElement} row
 * @param {Receipt} receipt
 */
async function showReceipt(row, { title, status, runUrl }) {
  one(row, "h2", HTMLElement).textContent = title;
  const line = one(row, "[data-status]", HTMLElement);
  line.textContent = status;
  if (runUrl) {
    const answer = await fetch(`${runUrl}/receipt`).catch(() => null);
    if (answer?.ok) row.append(...new DOMParser().parseFromString(await answer.text(), "text/html").body.children);
    const link = one(row, "a", HTMLAnchorElement);
    link.href = runUrl;
    link.hidden = false;
  } else {
    showFailure(line, status);
  }
  one(row, "progress", HTMLProgressElement).remove();
}
