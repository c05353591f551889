#!/usr/bin/env bash
# Tests build/ghostdbg with real clients of the Debug Adapter Protocol, which it installs in a temporary folder.
set -euo pipefail
SOURCE_DIR=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export SOURCE_DIR GHOSTDBG=$SOURCE_DIR/build/ghostdbg PROTOCOL_LOG=$scratch/messages PROTOCOL_SCHEMA

"$SOURCE_DIR/build-aux/need.sh" node:nodejs npm:npm tmux:tmux emacs:emacs-nox package:elpa-dap-mode \
  chromium:chromium
command -v micromamba >/dev/null || { echo 'Please install micromamba, for VS Code, Helix and the schema.' >&2 && false; }
micromamba create -q -y -p "$scratch/conda" -c conda-forge --no-deps helix=25.07.1 debugpy=1.8.22 >/dev/null
micromamba create -q -y -p "$scratch/vscode-server" -c conda-forge code-server=4.114.0 >/dev/null
PROTOCOL_SCHEMA=$(find "$scratch/conda" -name debugProtocol.json -print -quit)

bash "$SOURCE_DIR/tests/protocol_test.sh"
bash "$SOURCE_DIR/tests/editing_test.sh"
PATH=$PATH:$scratch/conda/bin bash "$SOURCE_DIR/tests/clients/editors_test.sh"
cp "$SOURCE_DIR"/tests/clients/*.js{,on} "$scratch"
cp -r "$SOURCE_DIR/contrib/vscode" "$scratch"
cd "$scratch"
npm ci --silent --ignore-scripts
npx eslint ./*.js vscode
npx tsc
node --test client.test.js
PATH=$scratch/vscode-server/bin:$PATH node --test vscode.test.js
