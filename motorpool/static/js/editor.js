// Keying into a grid: a fresh row is always waiting, and Enter and the arrows move as in a spreadsheet.
(() => {
  const on = (name, handler) => document.addEventListener(name, handler);
  const controls = (line) => [...line.querySelectorAll("input:not([type=hidden]), select")];
  const control = (line, name) => line?.querySelector(`[name="${name}"]`);

  function keepABlankRow(grid) {
    for (const line of grid.querySelectorAll(".line")) {
      const blank = controls(line).every((input) => !input.value.trim());
      line.classList.toggle("blank", blank && grid.matches("[data-grows]"));
    }
    const last = grid.lastElementChild;
    if (!grid.matches("[data-grows]") || last.matches(".blank")) return;
    const fresh = grid.appendChild(last.cloneNode(true));
    fresh.classList.add("blank");
    for (const input of fresh.querySelectorAll("input, select")) {
      input.value = "";
      input.removeAttribute("aria-invalid");
    }
  }

  on("input", ({ target }) => {
    const form = target.closest("[data-keyed]");
    form?.toggleAttribute("data-unsaved", true);
    form?.querySelector("[role=status][data-refused]")?.replaceChildren();
    if (target.closest(".grid")) keepABlankRow(target.closest(".grid"));
  });

  on("click", (event) => {
    const { target } = event;
    if (target.matches("[data-drop]")) {
      const line = target.parentElement;
      const grid = line.parentElement;
      line.remove();
      grid.dispatchEvent(new Event("input", { bubbles: true }));
    }
    if (target.matches("[data-cell]")) cell(target)?.focus();
    if (target.dataset.confirm && !confirm(target.dataset.confirm)) event.preventDefault();
  });

  on("keydown", (event) => {
    const { target, key } = event;
    if (key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      return target.form?.querySelector("[data-save]")?.click();
    }
    const line = target.closest(".grid .line");
    let next;
    if (key === "Enter" && line) {
      const below = line.nextElementSibling;
      next = below ? controls(below)[0] : target.form.querySelector("[data-save]");
    } else if (key === "Enter" && target.closest(".about")) {
      const all = controls(target.form);
      next = all[all.indexOf(target) + 1];
    } else if (line && target.matches("input")) {
      const lines = { ArrowUp: line.previousElementSibling, ArrowDown: line.nextElementSibling };
      next = control(lines[key], target.name);
    }
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.select?.();
  });

  // A hit range starts where the one above ended: typing only its end is enough.
  on("focusout", ({ target }) => {
    if (!target.name?.endsWith("-hit_range") || !/^[-–]\s*\d+$/.test(target.value)) return;
    const above = control(target.closest(".line").previousElementSibling, target.name);
    const end = above ? above.value.match(/\d+(?=\s*$)/) : [-1];
    if (!end) return;
    target.value = String(Number(end[0]) + 1).padStart(2, "0") + target.value;
    target.dispatchEvent(new Event("input", { bubbles: true }));
  });

  // Faults come from the server, each naming its field, or its grid, row and column.

  function cell(fault) {
    const [field, row, column] = fault.dataset.cell.split(" ");
    const form = fault.closest("form");
    if (!column) return control(form, field);
    const lines = form.querySelectorAll(`[data-grid="${field}"] .line:not(.blank)`);
    return control(lines[row], `${field}-${column}`);
  }

  function markFaults() {
    for (const input of document.querySelectorAll("[data-keyed] [aria-invalid]")) {
      input.removeAttribute("aria-invalid");
    }
    for (const fault of document.querySelectorAll("[data-cell]")) {
      cell(fault)?.setAttribute("aria-invalid", "true");
    }
  }
  on("htmx:afterSettle", markFaults);
  on("DOMContentLoaded", markFaults);

  on("submit", ({ target }) => target.matches(".editor") && target.removeAttribute("data-unsaved"));
  addEventListener("beforeunload", (event) => {
    if (document.querySelector("[data-unsaved]")) event.preventDefault();
  });
})();
