- id: schemark-verify
  name: Check that the docs agree with the schemas
  # The installed copy, so that the hook and CI run the same version. Yarn's Plug'n'Play has no node_modules.
  entry: sh -c 'if [ -f .pnp.cjs ]; then yarn schemark verify "$@"; else PATH="node_modules/.bin:$PATH" schemark verify "$@"; fi' sh
  language: system
  # pre-commit lists no deleted file, and deleting a schema can make a doc drift.
  always_run: true
  pass_filenames: false
