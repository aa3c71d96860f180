import { one } from "./dom.js";

/** @typedef {{status: number, body: {id?: string}, runs: string | null}} Answer */

/**
 * Calls back with the files that are chosen in a form, or dropped anywhere on its page.
 * @param {HTMLFormElement} form
 * @param {(files: File[]) => void} take
 */
export function onFiles(form, take) {
  const chooser = one(form, "[type=file]", HTMLInputElement);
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

/**
 * Posts files, and fails with the server's reason if it refuses them.
 * Uses XMLHttpRequest because fetch does not report an upload's progress.
 * @param {HTMLFormElement} form
 * @param {string} url
 * @param {File[]} files
 * @param {(done: number, status: string) => void} onProgress
 * @returns {Promise<Answer>}
 */
export function send(form, url, files, onProgress) {
  const body = new FormData();
  files.forEach((file) => body.append("file", file));
  return new Promise((resolve, reject) => {
    if (files.reduce((sum, file) => sum + file.size, 0) > Number(form.dataset.largest)) {
      throw new Error("This is larger than the server takes. Pack it with gzip, zstd or xz, and try again.");
    }
    const request = new XMLHttpRequest();
    request.open("POST", url);
    if (form.dataset.csrf) request.setRequestHeader("X-CSRF-TOKEN", form.dataset.csrf);
    request.responseType = "json";
    request.upload.addEventListener("progress", (event) => {
      const done = event.loaded / event.total;
      onProgress(done, done < 1 ? `Sending, ${Math.floor(done * 100)}%` : "Reading…");
    });
    request.addEventListener("load", () => {
      if (request.status < 300 && request.response) resolve({ status: request.status, body: request.response, runs: request.getResponseHeader("Tripcount-Runs") });
      else reject(new Error(request.response?.detail ?? `The server answered ${request.status}.`));
    });
    request.addEventListener("error", () =>
      reject(new Error("The upload broke off. Check that this is a file, not a folder, and that the server is up.")),
    );
    request.send(body);
  });
}

/**
 * @param {HTMLElement} status
 * @param {unknown} failure
 */
export function showFailure(status, failure) {
  status.className = "notice bad";
  status.textContent = failure instanceof Error ? failure.message : String(failure);
}
