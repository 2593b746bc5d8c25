#!/usr/bin/env bash
# Describes the ABI of an installed library that was built with debug information.
# Usage: describe_abi.sh PREFIX FOLDER
set -euo pipefail
abidw --headers-dir "$1/include" --drop-private-types --exported-interfaces-only --no-corpus-path --no-comp-dir-path \
  --no-show-locs --no-elf-needed --short-locs --type-id-style hash "$1/lib/libongrad.so" >"$2/functions.xml"
# No signature mentions the constants, so abidiff cannot see them.
grep -oE 'ONGRAD_\w+ = [0-9]+' "$1/include/ongrad.h" | grep -v ONGRAD_ABI_MINOR >"$2/constants.txt"
