// Conveniences inside particular forms. The server needs none of them.
(() => {
  // Filling in one of several alternatives empties the others.
  function keepOne(field) {
    const group = field.closest("[data-one-of]");
    for (const other of group?.querySelectorAll("input, select") ?? []) {
      if (other !== field) other.value = "";
    }
  }

  // "10 days of downtime, spread until Friday 8 January."
  function sayDowntime(form) {
    const line = form?.querySelector("[data-downtime]");
    if (!line) return;
    const days = form.days.valueAsNumber;
    const until = form.next_session.valueAsDate?.toLocaleDateString("en-GB", {
      weekday: "long", day: "numeric", month: "long", timeZone: "UTC",
    });
    line.hidden = false;
    line.textContent = days > 0 && until
      ? `${days} ${days === 1 ? "day" : "days"} of downtime, spread until ${until}.`
      : "No downtime: the clock stays stopped.";
  }

  // A firer is offered its own design's weapons, beside the saved ones.
  function offerWeapons({ firer, weapon }) {
    const design = firer?.selectedOptions?.[0]?.dataset.design;
    for (const option of weapon?.querySelectorAll("[data-design]") ?? []) {
      option.hidden = option.disabled = option.dataset.design !== design;
    }
    if (weapon?.selectedOptions?.[0]?.disabled) {
      const { value } = weapon;
      const same = [...weapon.options].find((option) => !option.disabled && option.value === value);
      (same ?? weapon.options[0]).selected = true;
    }
  }

  function fillFromWeapon(form) {
    const figures = form.weapon.selectedOptions[0].dataset;
    for (const name of ["projectile", "pen", "ap"]) {
      if (form[name] && figures[name]) form[name].value = figures[name];
    }
  }

  document.addEventListener("input", ({ target }) => {
    const { form, name } = target;
    keepOne(target);
    sayDowntime(form);
    if (!form?.weapon) return;
    if (name === "firer") offerWeapons(form);
    if (name === "firer" || name === "weapon") fillFromWeapon(form);
    if (["projectile", "pen", "ap"].includes(name)) form.weapon.selectedIndex = 0;
  }, true);

  htmx.onLoad(() => {
    for (const form of document.forms) {
      sayDowntime(form);
      offerWeapons(form);
    }
  });
})();
