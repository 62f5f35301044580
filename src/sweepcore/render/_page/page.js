// What every page needs: its data, as page.py wrote it, and its theme.

const byId = (id) => document.getElementById(id);

async function readData() {
  const bytes = Uint8Array.from(atob(byId("data").textContent), (byte) => byte.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(text).json();
}

function followTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  system.onchange = () => (dataset.theme = system.matches ? "dark" : "light");
  system.onchange();
  byId("theme").onclick = () => (dataset.theme = dataset.theme === "dark" ? "light" : "dark");
}
