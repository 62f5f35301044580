// Light or dark: the system's choice, until the button is pressed.

import { byId } from "./dom.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (system.matches ? "dark" : "light");
const theme = () => localStorage.getItem("theme") ?? systemTheme();

export function applyTheme() {
  const review = document.querySelector("iframe")?.contentDocument;
  for (const page of [document, review]) page?.documentElement?.setAttribute("data-theme", theme());
}

byId("theme").onclick = () => {
  const other = theme() === "dark" ? "light" : "dark";
  if (other === systemTheme()) localStorage.removeItem("theme");
  else localStorage.setItem("theme", other);
  applyTheme();
};
system.onchange = applyTheme;
addEventListener("storage", applyTheme);
applyTheme();
