#!/bin/sh
cd "$(dirname "$0")" || exit
# macOS has just asked about this file, and would ask again about each program.
xattr -d com.apple.quarantine photofinish-server photofinish 2>/dev/null
exec ./photofinish-server --open "$@"
