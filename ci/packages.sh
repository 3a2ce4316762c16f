#!/bin/sh
# packages.sh GROUP...: installs with apt what those groups need and this machine lacks. The groups
# are listed in `need`. With INSTALL_PACKAGES=no, or where it cannot install, it prints the command.
# Every make command runs this first, so the search for what is missing has to be quick.
set -eu
cc=${CC:-cc}
missing='' # the packages to install
headers='' # the headers still to look for, each as HEADER:PACKAGE

has_program() {
    command -v "$1" >/dev/null
}

add_missing() {
    case " $missing " in
    *" $1 "*) ;;
    *) missing="$missing $1" ;;
    esac
}

# need_program NAME [PACKAGE]
need_program() {
    has_program "$1" || add_missing "${2:-$1}"
}

# need_header HEADER PACKAGE
need_header() {
    headers="$headers $1:$2"
}

need_clang_with_sanitizers() {
    need_program clang
    if has_program clang && find "$(clang -print-resource-dir)/" -name 'libclang_rt.asan*' | grep -q .; then
        return
    fi
    # Older releases bring the libraries with clang, and have no package for them.
    if has_program apt-cache && [ -n "$(apt-cache pkgnames clang)" ] &&
        [ -z "$(apt-cache pkgnames libclang-rt-dev)" ]; then
        return
    fi
    add_missing libclang-rt-dev
}

need() {
    case $1 in
    compiler)
        case $cc in
        *clang*) need_clang_with_sanitizers ;;
        *) need_program "${cc%% *}" gcc ;;
        esac
        need_header stdio.h libc6-dev
        ;;
    grade)
        need compiler
        need_program valgrind
        need_header valgrind/memcheck.h valgrind
        need_header criterion/criterion.h libcriterion-dev
        need_header elfutils/libdw.h libdw-dev
        need_header gelf.h libelf-dev
        need_header jansson.h libjansson-dev
        need_header expat.h libexpat1-dev
        need_header ini.h libinih-dev
        need_header seccomp.h libseccomp-dev
        need_header csv.h libcsv-dev
        need_header unistr.h libunistring-dev
        ;;
    course) need_header archive.h libarchive-dev ;;
    test)
        need grade
        need course
        need_clang_with_sanitizers
        need_program gcc
        need_program jq
        need_program prove perl
        need_program xmllint libxml2-utils
        need_program xz xz-utils
        ;;
    ci)
        need test
        for tool in clang-format clang-tidy shellcheck gdb git zip unzip; do
            need_program $tool
        done
        has_program "${CHROMIUM:-chromium}" || need_program google-chrome chromium
        ;;
    fuzz)
        need grade
        need_clang_with_sanitizers
        ;;
    pgrep) need_program pgrep procps ;;
    *) need_program "$1" ;; # any other word is a program in the package of the same name
    esac
}

# One run of the preprocessor prints the packages whose headers it cannot find.
ask_compiler_for_headers() {
    # shellcheck disable=SC2086 # the flags are lists of words
    for pair in $headers; do
        printf '#if !__has_include(<%s>)\n%s\n#endif\n' "${pair%:*}" "${pair#*:}"
    done | $cc ${CFLAGS:-} -E -P -x c - 2>/dev/null
}

# The same, for a machine that has no compiler yet.
look_for_headers() {
    for pair in $headers; do
        [ -e "/usr/include/${pair%:*}" ] || echo "${pair#*:}"
    done
}

find_missing() {
    missing=''
    headers=''
    for group in "$@"; do
        need "$group"
    done
    for package in $(ask_compiler_for_headers || look_for_headers); do
        add_missing "$package"
    done
}

user_agrees() {
    printf 'Install them now with sudo apt-get? [Y/n] ' >&2
    read -r answer || return 1
    case $answer in
    '' | [Yy]*) return 0 ;;
    *) return 1 ;;
    esac
}

install_missing() {
    if [ "${INSTALL_PACKAGES:-yes}" != yes ] || ! has_program apt-get; then
        return 1
    fi
    if [ "$(id -u)" = 0 ]; then
        sudo=''
    elif ! has_program sudo; then
        return 1
    elif [ ! -t 0 ]; then
        sudo='sudo -n' # nobody is there to type a password
    elif user_agrees; then
        sudo=sudo
    else
        return 1
    fi
    $sudo apt-get -q update </dev/null >&2 || true
    # shellcheck disable=SC2086 # a list of words
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get -q -y -o DPkg::Lock::Timeout=120 \
        install --no-install-recommends $missing </dev/null >&2
}

find_missing "$@"
[ -n "$missing" ] || exit 0
echo "These packages are missing:$missing" >&2
if install_missing; then
    find_missing "$@"
fi
[ -n "$missing" ] || exit 0
printf 'Install them with this command, and try again:\n\n    %s\n\n' \
    "sudo apt-get update && sudo apt-get install$missing" >&2
# A grader that is already built can report without Valgrind. It then says that it is no full check.
if [ "$missing" = ' valgrind' ] && [ "$*" = grade ] && [ -e "${BUILD:-build}/tttgrade" ]; then
    exit 0
fi
exit 1
