// The browsable API. Swagger UI's own page has an inline script, which the site's policy forbids.

const calls = document.getElementById("calls");
const root = document.documentElement;

SwaggerUIBundle({
  domNode: calls,
  url: calls.dataset.schema,
  deepLinking: true,
  docExpansion: "none", // the headings are then an index that fits on a screen or two
  defaultModelsExpandDepth: -1,
  validatorUrl: null,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = calls.dataset.csrf;
    return request;
  },
});

const followTheme = () => root.classList.toggle("dark-mode", root.dataset.bsTheme === "dark");
new MutationObserver(followTheme).observe(root, { attributeFilter: ["data-bs-theme"] });
followTheme();
