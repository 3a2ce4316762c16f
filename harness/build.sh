#!/bin/sh
# Looks after the build folder, $BUILD. The Makefile runs this from the top folder.
#
#   build.sh make ARGUMENT...   runs harness/build.mk with these
#   build.sh borrow             builds a handout's labs with an installed grader, or fails
#   build.sh folder             only makes the folder
#   build.sh clean              removes it
set -eu
root=${0%harness/build.sh} # the folder that holds harness/ and cases/
mark=$BUILD/.tttgrade-build # empty in a folder that was there before the first build
unfinished=$BUILD/.unfinished

refuse() {
    echo "$*" >&2
    exit 2
}

# The build overwrites what it finds there, so it takes only a folder that is new or empty.
make_folder() {
    if [ ! -e "$BUILD" ]; then
        mkdir -p "$BUILD"
        echo "make clean removes this folder." >"$mark"
    fi
    content=$(ls -A "$BUILD")
    if [ "$BUILD" != build ] && [ ! -e "$mark" ]; then
        [ -z "$content" ] || refuse "$BUILD holds files of its own. Set BUILD to a new or empty folder."
        : >>"$mark"
    fi
}

clean() {
    if [ "$BUILD" != build ] && [ -e "$BUILD" ] && [ ! -s "$mark" ]; then
        refuse "The build did not make $BUILD, so nothing was removed."
    fi
    rm -rf "$BUILD"
}

# make removes a half-written file when a tool fails, but not when it is killed itself. So a build
# that never ended is done again from the start: everything depends on `settings`, and the
# folders of objects hold the lists of headers that make reads.
build() {
    exec 9>>"$BUILD/lock" # two commands may run at once in one checkout
    flock 9
    if [ -e "$unfinished" ]; then
        rm -rf "$BUILD/objects" "$BUILD/probe-objects" "$BUILD/reference" "$BUILD/settings"
    fi
    : >"$unfinished"
    status=0
    case $root$BUILD in
    tttgrade/[!/]*) set -- BUILD="../$BUILD" "$@" ;;
    esac
    MAKEFLAGS='' make -s --no-builtin-rules -j"$(nproc)" -C "${root:-.}" -f harness/build.mk "$@" || status=$?
    [ $status -gt 128 ] || rm "$unfinished"
    return $status
}

borrow() {
    [ "$root" = tttgrade/ ] || return 1
    installed=$(readlink -f "$(command -v tttgrade)") || return 1
    kit=${installed%/*}/kit
    version=$(sed -n 's/^.define VERSION "\(.*\)"/\1/p' "${root}harness/base/base.h")
    [ -d "$kit/public" ] && [ "$("$installed" --version)" = "tttgrade $version" ] || return 1
    make_folder
    mkdir -p "$BUILD/kit"
    find "$kit" -maxdepth 1 -type f -exec cp -u --remove-destination -t "$BUILD/kit" {} +
    cp -u --remove-destination "$installed" "$BUILD"
    build BORROWED=yes labs
}

step=$1
shift
case $step in
clean) clean ;;
folder) make_folder ;;
borrow) borrow ;;
make)
    # A built checkout that this user cannot write to is used as it is.
    if [ -e "$BUILD/tttgrade" ] && [ ! -w "$BUILD" ]; then
        exit 0
    fi
    make_folder
    build "$@"
    ;;
esac
