# `verbose` shows the warnings of a hook that passes, and `require_serial` gives all files to one process.
- id: radar
  name: radar (method names)
  description: Warns of misspelled, vague and misleading names among the new and changed methods.
  entry: radar-hook pre-commit
  language: python
  types: [text]
  stages: [pre-commit, manual]
  require_serial: true
  verbose: true
- id: radar-commit-msg
  name: radar (missed places)
  description: Points out places that the staged change seems to have missed.
  entry: radar-hook commit-msg
  language: python
  stages: [commit-msg]
  always_run: true
  verbose: true
