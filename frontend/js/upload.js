import { one } from "./dom.js";

const PARAMETERS = ["branch", "commit", "workload", "metric"];

/** @typedef {{status: number, body: {id?: string, detail?: string} | null}} Answer */

/**
 * Uploads the files that are chosen in a form, or dropped anywhere on its page, one upload at a time.
 * @param {HTMLFormElement} form
 */
export function acceptUploads(form) {
  const chooser = one(form, "[type=file]", HTMLInputElement);
  let queue = Promise.resolve();

  /** @param {File[]} files */
  const take = (files) => {
    if (files.length === 0 || !form.reportValidity()) return;
    const fields = new FormData(form);
    for (const batch of fields.has("together") ? [files] : files.map((file) => [file])) {
      const row = addRow(batch);
      queue = queue.then(() => upload(form, fields, batch, row));
    }
  };

  form.addEventListener("submit", (event) => event.preventDefault());
  chooser.addEventListener("change", () => {
    take([...(chooser.files ?? [])]);
    chooser.value = "";
  });
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    form.classList.add("dragging");
  });
  document.addEventListener("dragleave", () => form.classList.remove("dragging"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    form.classList.remove("dragging");
    take([...(event.dataTransfer?.files ?? [])]);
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
    if (files.reduce((sum, file) => sum + file.size, 0) > Number(form.dataset.largest)) {
      throw new Error("This is larger than the server takes. Pack it with gzip, zstd or xz, and try again.");
    }
    const query = new URLSearchParams(PARAMETERS.map((name) => [name, String(fields.get(name))]));
    const url = `${root}api/v1/projects/${encodeURIComponent(String(fields.get("project")))}/runs?${query}`;
    const answer = await send(url, form.dataset.csrf, files, (done) => {
      bar.value = done;
      status.textContent = done < 1 ? `Sending, ${Math.floor(done * 100)}%` : "Reading…";
    });
    if (!answer.body?.id) throw new Error(answer.body?.detail ?? `The server answered ${answer.status}.`);
    status.textContent = answer.status === 200 ? "This run was here already, so nothing was added." : "Stored.";
    await showReceipt(row, `${root}runs/${answer.body.id}`);
  } catch (failure) {
    status.className = "notice bad";
    status.textContent = failure instanceof Error ? failure.message : String(failure);
  } finally {
    bar.remove();
  }
}

/**
 * Uses XMLHttpRequest because fetch does not report an upload's progress.
 * @param {string} url
 * @param {string | undefined} csrfToken
 * @param {File[]} files
 * @param {(done: number) => void} onProgress
 * @returns {Promise<Answer>}
 */
function send(url, csrfToken, files, onProgress) {
  const body = new FormData();
  files.forEach((file) => body.append("file", file));
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    if (csrfToken) request.setRequestHeader("X-CSRF-TOKEN", csrfToken);
    request.responseType = "json";
    request.upload.addEventListener("progress", (event) => onProgress(event.loaded / event.total));
    request.addEventListener("load", () => resolve({ status: request.status, body: request.response }));
    request.addEventListener("error", () =>
      reject(new Error("The upload broke off. Check that this is a file, not a folder, and that the server is up.")),
    );
    request.send(body);
  });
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
