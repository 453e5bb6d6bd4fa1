name: xmlassay
description: Installs xmlassay, and checks an XML parser against the specifications.
inputs:
  package:
    description: >-
      The path or URL of xmlassay's npm tarball for the runner's system.
      Without it the programs are built from this action's own commit, which needs Ubuntu or Debian.
    default: ""
  options:
    description: >-
      The options of `xmlassay run`, with quotes around any that has a space. No shell expands them.
      Without them, the action only puts xmlassay on PATH for later steps.
    default: ""
  working-directory:
    description: The folder in which to run.
    default: .
runs:
  using: composite
  steps:
    - shell: bash
      env:
        PACKAGE: ${{ inputs.package }}
      run: bash "$GITHUB_ACTION_PATH/install.sh"
    - if: inputs.options != ''
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        OPTIONS: ${{ inputs.options }}
      run: xargs xmlassay run <<<"$OPTIONS"
