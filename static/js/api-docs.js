const api = document.getElementById("api");
SwaggerUIBundle({
  domNode: api,
  url: api.dataset.schema,
  docExpansion: "none",
  defaultModelsExpandDepth: -1,
  validatorUrl: null,
  // Highlighting sets inline styles, which the content security policy forbids.
  syntaxHighlight: false,
});
