// Not the clipboard API, which a page on plain HTTP does not get.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  target.previousElementSibling.select();
  if (document.execCommand("copy")) target.textContent = "Copied";
});
