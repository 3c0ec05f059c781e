// Loaded before the page is drawn, so that a dark page never flashes light.
(() => {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const apply = () => {
    root.dataset.bsTheme = localStorage.theme ?? (prefersDark.matches ? "dark" : "light");
  };
  apply();
  prefersDark.addEventListener("change", apply);
  addEventListener("beforeprint", () => (root.dataset.bsTheme = "light"));
  addEventListener("afterprint", apply);
  addEventListener("click", ({ target }) => {
    if (!target.closest("[data-switch-theme]")) return;
    localStorage.theme = root.dataset.bsTheme === "dark" ? "light" : "dark";
    apply();
  });
})();
