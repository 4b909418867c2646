// The pages work without this script. It adds copy buttons, drag and drop, upload progress and live updates.
"use strict";
const root = document.documentElement.dataset.root; // the path that the site is under
document.documentElement.classList.add("scripted");

function addCopyButtons(part) {
  for (const code of part.querySelectorAll("code.copy")) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "copier", textContent: "Copy" });
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(code.textContent);
      } catch { // plain HTTP has no clipboard API
        getSelection().selectAllChildren(code);
        document.execCommand("copy");
      }
      button.textContent = "Copied";
      setTimeout(() => { button.textContent = "Copy"; }, 1500);
    });
    code.after(button);
  }
}

const shown = new Map(); // the server's HTML for each live part, by ID

// update replaces parts of the page by those with the same ID in a response. What the reader has opened or focused
// stays so, and a part in which text is selected waits. It returns whether all are up to date.
async function update(parts, response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // A control is known again by its address or its text, and by those of the row that it is in.
  const key = control => [control.getAttribute("href") ?? control.textContent, control.closest("li")?.querySelector("a, p")?.textContent].join();
  let current = true;
  for (const part of parts) {
    const fresh = page.getElementById(part.id);
    if (!fresh || fresh.outerHTML === shown.get(part.id)) continue;
    if (!getSelection().isCollapsed && part.contains(getSelection().anchorNode)) {
      current = false;
      continue;
    }
    const opened = [...part.querySelectorAll("details[open] > summary")].map(key);
    const focused = part.contains(document.activeElement) && key(document.activeElement);
    shown.set(part.id, fresh.outerHTML);
    part.replaceWith(fresh);
    addCopyButtons(fresh);
    for (const summary of fresh.querySelectorAll("summary")) summary.parentNode.open = opened.includes(key(summary));
    [...fresh.querySelectorAll("a, button, summary")].find(control => key(control) === focused)?.focus({ preventScroll: true });
  }
  return current;
}

// keepLive fetches the page again for as long as it has parts with data-live, which is the pause in seconds.
async function keepLive() {
  const tell = why => {
    const stale = document.getElementById("stale");
    if (stale) Object.assign(stale, { textContent: why, hidden: !why });
  };
  for (let parts; (parts = document.querySelectorAll("[data-live]")).length > 0;) {
    await new Promise(resolve => setTimeout(resolve, parts[0].dataset.live * 1000));
    if (document.hidden) continue;
    try {
      const response = await fetch(location.href, { signal: AbortSignal.timeout(30000) });
      if (response.redirected) return location.replace(response.url);
      if (response.status === 401 || response.status === 404) return location.reload();
      if (response.status >= 500) throw new Error(response.statusText);
      tell(await update(parts, response) ? "" : "paused while text is selected");
    } catch { // the server may be restarting
      tell("not updating: no answer from the server");
      await new Promise(resolve => setTimeout(resolve, 5000));
    }
  }
}

// filesBelow lists a dropped file or folder as pairs of file and path.
async function filesBelow(entry) {
  if (entry.isFile) return [[await new Promise((ok, fail) => entry.file(ok, fail)), entry.fullPath.slice(1)]];
  const reader = entry.createReader(), files = [];
  for (let batch; (batch = await new Promise((ok, fail) => reader.readEntries(ok, fail))).length > 0;) {
    files.push(...(await Promise.all(batch.map(filesBelow))).flat());
  }
  return files;
}

function takeUploads(form) {
  const sending = document.getElementById("sending"), refused = document.getElementById("refused");
  const named = files => [...files].map(file => [file, file.name]);
  const refuse = why => {
    refused.textContent = why[0].toUpperCase() + why.slice(1) + ".";
    refused.hidden = false;
    sending.hidden = true;
    form.elements.file.value = "";
  };
  const send = files => {
    const text = form.elements.text.value;
    if (!sending.hidden) return;
    if (files.length === 0 && text.trim() === "") return refuse("choose a file, or paste some text");
    if (files.reduce((sum, [file]) => sum + file.size, 0) > form.dataset.limit) {
      return refuse("that is more than this server takes; compress it, or raise --max-upload");
    }
    const body = new FormData(), request = new XMLHttpRequest();
    for (const [file, path] of files) body.append("file", file, path);
    if (text.trim() !== "") body.append("text", text);
    const show = share => {
      sending.querySelector("progress").value = share;
      sending.querySelector("p").textContent = `Uploading: ${Math.floor(100 * share)}%`;
    };
    request.upload.onprogress = event => show(event.loaded / event.total);
    request.onerror = () => refuse("the upload was cut off; the server may be full, busy or stopped");
    request.onload = () => {
      if (request.status !== 202) return refuse(request.response?.error ?? `the server answered ${request.status}`);
      sending.hidden = true;
      form.reset();
      location.assign(root + "/uploads/" + request.response.id);
    };
    request.open("POST", root + "/api/v1/uploads");
    request.responseType = "json";
    request.send(body);
    show(0);
    refused.hidden = true;
    sending.hidden = false;
  };

  form.elements.file.addEventListener("change", event => send(named(event.target.files)));
  form.elements.text.addEventListener("keydown", event => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  form.addEventListener("submit", event => {
    event.preventDefault();
    send([]);
  });
  document.addEventListener("dragover", event => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("dragging");
  });
  document.addEventListener("dragleave", () => form.classList.remove("dragging"));
  document.addEventListener("drop", event => {
    form.classList.remove("dragging");
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    const entries = [...event.dataTransfer.items].map(item => item.webkitGetAsEntry()).filter(Boolean);
    if (!entries.some(entry => entry.isDirectory)) return send(named(event.dataTransfer.files));
    Promise.all(entries.map(filesBelow)).then(lists => send(lists.flat()), () => refuse("that folder cannot be read"));
  });
}

document.addEventListener("submit", event => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
document.addEventListener("keydown", event => {
  const field = document.querySelector("input[type=search]"), menu = document.querySelector(".menu[open]");
  if (event.key === "/" && field && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    field.select();
  } else if (event.key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});
for (const part of document.querySelectorAll("[data-live]")) shown.set(part.id, part.outerHTML);
for (const part of document.querySelectorAll("[data-load]")) {
  fetch(part.dataset.load).then(response => update([part], response)).catch(() => part.remove());
}
for (const form of document.querySelectorAll("form#upload")) takeUploads(form);
// The server never sees an address's anchor, but a browser carries a form's through the redirect.
for (const form of document.querySelectorAll("form.login")) form.addEventListener("submit", () => { form.action = root + "/login" + location.hash; });
addCopyButtons(document);
keepLive();
