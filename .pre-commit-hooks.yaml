- id: schemark-verify
  name: Check that the docs agree with the schemas
  # The project's own copy, so that the hook and CI run the same version.
  entry: npx --no-install schemark verify
  language: system
  files: (?i)\.(mdx?|json|ya?ml|hbs)$
  pass_filenames: false
