// The pages work without this script. It adds copy buttons, drag and drop, upload progress and live updates.
"use strict";
document.documentElement.classList.add("scripted");

function addCopyButtons(root) {
  for (const code of root.querySelectorAll("code.copy")) {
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

// update replaces parts of the page by those with the same ID in a response, unless the reader is at work in them.
async function update(parts, response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of parts) {
    const fresh = page.getElementById(part.id);
    const busy = part.contains(document.activeElement) || part.querySelector("details[open]") ||
      !getSelection().isCollapsed && part.contains(getSelection().anchorNode);
    if (fresh && !busy && fresh.outerHTML !== shown.get(part.id)) {
      shown.set(part.id, fresh.outerHTML);
      part.replaceWith(fresh);
      addCopyButtons(fresh);
    }
  }
}

// keepLive fetches the page again for as long as it has parts with data-live, which is the pause in seconds.
async function keepLive() {
  for (let parts; (parts = document.querySelectorAll("[data-live]")).length > 0;) {
    await new Promise(resolve => setTimeout(resolve, parts[0].dataset.live * 1000));
    if (document.hidden) continue;
    try {
      const response = await fetch(location.href);
      if (response.redirected) return location.replace(response.url);
      if (response.status === 401 || response.status === 404) return location.reload();
      await update(parts, response);
    } catch { // the server may be restarting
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
  const send = (files, text = "") => {
    if (!sending.hidden) return;
    if (files.length === 0 && text.trim() === "") return refuse("choose a file, or paste some text");
    if (files.reduce((sum, [file]) => sum + file.size, 0) > form.dataset.limit) {
      return refuse("that is more than this server takes; compress it, or raise --max-upload");
    }
    const body = new FormData(), request = new XMLHttpRequest();
    for (const [file, path] of files) body.append("file", file, path);
    body.append("text", text);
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
      location.assign("/uploads/" + request.response.id);
    };
    request.open("POST", "/api/v1/uploads");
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
    send([], form.elements.text.value);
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
addCopyButtons(document);
keepLive();
