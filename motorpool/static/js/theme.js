// Loaded before the page is drawn, so that a dark page never flashes light.
(() => {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  // The choice is not stored as "theme", which is the admin's.
  const root = document.documentElement;
  const apply = () => {
    root.dataset.bsTheme = localStorage.motorpoolTheme ?? (prefersDark.matches ? "dark" : "light");
  };
  apply();
  prefersDark.addEventListener("change", apply);
  addEventListener("beforeprint", () => (root.dataset.bsTheme = "light"));
  addEventListener("afterprint", apply);
  addEventListener("click", ({ target }) => {
    if (!target.closest("[data-switch-theme]")) return;
    localStorage.motorpoolTheme = root.dataset.bsTheme === "dark" ? "light" : "dark";
    apply();
  });
})();
