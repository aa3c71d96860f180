import { one } from "./dom.js";
import { onFiles, send, showFailure } from "./send.js";

const PARAMETERS = ["branch", "commit", "workload", "metric"];

/**
 * Uploads the profiles that a form is given, one upload at a time.
 * @param {HTMLFormElement} form
 */
export function acceptUploads(form) {
  let queue = Promise.resolve();
  onFiles(form, (files) => {
    if (files.length === 0 || !form.reportValidity()) return;
    const fields = new FormData(form);
    for (const batch of fields.has("together") ? [files] : files.map((file) => [file])) {
      const row = addRow(batch);
      queue = queue.then(() => upload(form, fields, batch, row));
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

/** @param {File[]} files */
function addRow(files) {
  const template = one(document, "[data-upload-row]", HTMLTemplateElement);
  const row = one(document.importNode(template.content, true), "section", HTMLElement);
  one(row, "h2", HTMLElement).textContent = files.map((file) => file.name).join(" + ");
  one(row, "[data-status]", HTMLElement).textContent = "Waiting…";
  one(document, "[data-uploads]", HTMLElement).prepend(row);
  return row;
}

/**
 * @param {HTMLFormElement} form
 * @param {FormData} fields
 * @param {File[]} files
 * @param {HTMLElement} row
 */
async function upload(form, fields, files, row) {
  const root = form.dataset.root;
  const bar = one(row, "progress", HTMLProgressElement);
  const status = one(row, "[data-status]", HTMLElement);
  try {
    const query = new URLSearchParams(PARAMETERS.map((name) => [name, String(fields.get(name))]));
    const url = `${root}api/v1/projects/${encodeURIComponent(String(fields.get("project")))}/runs?${query}`;
    const answer = await send(form, url, files, (done, text) => {
      bar.value = done;
      status.textContent = text;
    });
    status.textContent = answer.status === 200 ? "This run was here already, so nothing was added." : "Stored.";
    await showReceipt(row, `${root}runs/${answer.body.id}`);
  } catch (failure) {
    showFailure(status, failure);
  } finally {
    bar.remove();
  }
}

/**
 * @param {HTMLElement} row
 * @param {string} runUrl
 */
async function showReceipt(row, runUrl) {
  const link = one(row, "a", HTMLAnchorElement);
  link.href = runUrl;
  link.hidden = false;
  const receipt = await (await fetch(`${runUrl}/receipt`)).text();
  row.append(...new DOMParser().parseFromString(receipt, "text/html").body.children);
}
