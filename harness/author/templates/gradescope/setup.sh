#!/bin/sh
# Gradescope runs this once, as root, when it builds the image.
set -eu
cd "$(dirname "$0")/grader"
sh tttgrade/ci/packages.sh make jq
make grader
build/tttgrade --doctor
