// Files to and from the page.
const RETRY_MS = 5_000;

let missing = 0;

/** One of the page's data files. It keeps trying, and says so, until the file has come whole. */
export async function fetchData(name) {
  const [address, integrity] = JSON.parse(document.documentElement.dataset.files)[name];
  const note = document.getElementById("data-note");
  for (let tries = 0; ; tries++) {
    try {
      const response = await fetch(address, { integrity, cache: tries ? "reload" : "default" });
      const content = await response.arrayBuffer();
      if (tries && --missing === 0) note.textContent = "";
      return content;
    } catch {
      if (!tries) missing++;
      note.textContent = "Some figures are waiting for their data. Check your connection.";
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** The middle square of a picture, upright, and on grey so that both black and white marks show. */
export async function readPicture(file, side) {
  const picture = await createImageBitmap(file);
  const { width, height } = picture;
  const size = Math.min(width, height);
  const context = new OffscreenCanvas(side, side).getContext("2d");
  Object.assign(context, { fillStyle: "grey", imageSmoothingQuality: "high" }).fillRect(0, 0, side, side);
  context.drawImage(picture, (width - size) / 2, (height - size) / 2, size, size, 0, 0, side, side);
  picture.close();
  return context.getImageData(0, 0, side, side).data.buffer;
}

export function download(name, blob) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}

// Chromium sends a plain download past the service worker, so it would fail offline.
addEventListener("click", async (event) => {
  const link = event.target.closest?.("a[download]:not([href^='blob:'])");
  if (!link) return;
  event.preventDefault();
  const response = await fetch(link.href).catch(() => undefined);
  if (response?.ok) download(link.pathname.split("/").pop(), await response.blob());
  else document.getElementById("data-note").textContent = "The file did not arrive. Reload the page.";
});
