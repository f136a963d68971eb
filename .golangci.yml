version: "2"

run:
  allow-serial-runners: true

linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - misspell # With no locale it takes British and American spelling alike.
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        # These return the finding that they stored, for callers that add to it.
        - (*github.com/refold/refold/internal/feature/check.pass).add
        - (*github.com/refold/refold/internal/feature/check.pass).report
    gocritic:
      disabled-checks:
        - ifElseChain
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: increment-decrement
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-declaration
        - name: var-naming
  exclusions:
    rules:
      # A deferred Close is for files that were only read.
      - linters: [errcheck]
        source: 'defer .*\.Close\(\)'

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
