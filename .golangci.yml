version: "2"
run:
  build-tags: [long]
  allow-parallel-runners: true
linters:
  default: standard
  enable: [copyloopvar, errorlint, intrange, misspell, modernize, revive, unconvert, usestdlibvars]
  settings:
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: indent-error-flow
        - name: superfluous-else
        - name: receiver-naming
        - name: var-naming
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
