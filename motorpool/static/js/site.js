// Live pages, action dialogs, menus and toasts. Every page also works without this file.
(() => {
  const POLL_MS = 1500;
  const TOAST_MS = 3000;
  const dialog = document.querySelector("#dialog");
  const toasts = document.querySelector("#toasts");
  const on = (name, handler) => document.addEventListener(name, handler);

  // Live pages

  const page = () => document.querySelector("#page[hx-get]");
  const poll = (how = "poll") => page() && !document.hidden && htmx.trigger(page(), how);
  setInterval(poll, POLL_MS);
  on("visibilitychange", () => poll());
  // Not hx-headers, which every request from inside the page would inherit.
  on("htmx:configRequest", ({ detail }) => {
    if (detail.elt === page()) detail.headers["X-Seen"] = detail.elt.dataset.stamp;
  });

  // A refresh leaves open menus open, and what the user has typed or chosen in place.
  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";
  Idiomorph.defaults.callbacks.beforeNodeMorphed = (node) => !node.matches?.("[data-keep]");

  // Actions: <a data-dialog> opens a form, <button form="act" formaction> acts at once.

  const send = (verb, url, source) => htmx.ajax(verb, url, { source, target: dialog });

  on("click", (event) => {
    const link = event.target.closest("a[data-dialog]");
    if (link && !(event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      send("GET", link.href, dialog);
    }
    // The second half of a double click would land on a fresh form, and act again.
    if (event.detail > 1 && event.target.closest("[form=act]")) event.preventDefault();
    if (event.target.closest("[data-close]")) dialog.close();
    if (event.target.closest("[data-print]")) print();
    closeMenus(event.target.closest("summary")?.parentElement);
  });

  on("submit", (event) => {
    if (event.target.id !== "act") return;
    event.preventDefault();
    const { formAction, name, value } = event.submitter;
    const values = name ? { [name]: value } : {};
    htmx.ajax("POST", formAction, { source: event.target, target: dialog, values });
  });

  on("htmx:afterSwap", ({ detail }) => {
    if (detail.target === toasts) return fade();
    if (detail.target !== dialog) return;
    if (!dialog.open) dialog.showModal();
    const first = ["[aria-invalid=true]", "[autofocus]", "[data-start] input", ".field :is(input, select, textarea)", ".btn"];
    const field = first.map((selector) => dialog.querySelector(selector)).find(Boolean);
    field?.focus();
    if (field?.matches("input")) field.select();
  });

  // The event comes late, and the next form may be open by then.
  dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());

  on("done", () => {
    dialog.close();
    poll("refresh");
  });

  on("htmx:responseError", ({ detail }) => {
    const { status } = detail.xhr;
    if (detail.elt === page()) return status < 500 && location.reload();
    const known = { 403: "You may not do that.", 404: "That is no longer there." };
    say(known[status] ?? "Something went wrong. Try again: it will not act twice.");
  });

  on("htmx:sendError", ({ detail }) => {
    if (detail.elt !== page()) say("The site cannot be reached. Try again: it will not act twice.");
  });

  on("change", ({ target }) => {
    if (target.matches(".filters select")) target.form.requestSubmit();
  });

  // Menus

  function closeMenus(except) {
    for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu === except;
  }

  on("keydown", ({ key }) => key === "Escape" && closeMenus());

  const keepOnScreen = ({ target }) => {
    const list = target.matches(".menu[open]") && target.querySelector("div");
    if (list && list.getBoundingClientRect().left < 0) list.classList.add("from-left");
  };
  document.addEventListener("toggle", keepOnScreen, true);

  // Toasts

  function say(words) {
    const toast = Object.assign(document.createElement("div"), { className: "said", textContent: words });
    // An open dialog covers the toasts.
    dialog.open ? dialog.append(toast) : toasts.replaceChildren(toast);
    fade();
  }

  function fade() {
    for (const toast of document.querySelectorAll(".said")) {
      setTimeout(() => toast.remove(), TOAST_MS + Math.min(40 * toast.textContent.length, 7000));
    }
  }
  fade();
  on("pointerdown", () => toasts.replaceChildren());
})();
