#!/bin/sh
# packages.sh GROUP...: installs with apt what those groups need and this machine lacks.
# With INSTALL_PACKAGES=no, or where it cannot, it prints the command instead.
set -eu
cc=${CC:-cc}
missing='' headers=''

lacks() { case " $missing " in *" $1 "*) ;; *) missing="$missing $1" ;; esac; }
program() { command -v "$1" >/dev/null || lacks "${2:-$1}"; }
header() { headers="$headers $1:$2"; }

clang_and_its_sanitizers() {
    program clang
    if ! command -v clang >/dev/null || ! find "$(clang -print-resource-dir)/" -name 'libclang_rt.asan*' | grep -q .; then
        # Older releases have no such package, and bring the libraries with clang.
        if ! command -v apt-cache >/dev/null || [ -z "$(apt-cache pkgnames clang)" ] ||
            [ -n "$(apt-cache pkgnames libclang-rt-dev)" ]; then lacks libclang-rt-dev; fi
    fi
}

need() {
    case $1 in
    compiler)
        case $cc in *clang*) clang_and_its_sanitizers ;; *) program "${cc%% *}" gcc ;; esac
        header stdio.h libc6-dev
        ;;
    grade)
        need compiler
        program valgrind
        header valgrind/memcheck.h valgrind
        header criterion/criterion.h libcriterion-dev
        header elfutils/libdw.h libdw-dev
        header gelf.h libelf-dev
        header jansson.h libjansson-dev
        header expat.h libexpat1-dev
        header ini.h libinih-dev
        header seccomp.h libseccomp-dev
        ;;
    course) header archive.h libarchive-dev && header csv.h libcsv-dev ;;
    test)
        need grade && need course && clang_and_its_sanitizers
        program gcc && program jq && program prove perl && program xmllint libxml2-utils
        ;;
    ci)
        need test
        for tool in clang-format clang-tidy shellcheck gdb git zip unzip; do program $tool; done
        command -v "${CHROMIUM:-chromium}" >/dev/null || program google-chrome chromium
        ;;
    fuzz) need grade && clang_and_its_sanitizers ;;
    pgrep) program pgrep procps ;;
    *) program "$1" ;;
    esac
}

# One run of the preprocessor names the packages whose headers it cannot find.
find_missing() {
    missing='' headers=''
    for group; do need "$group"; done
    for package in $(for pair in $headers; do
        printf '#if !__has_include(<%s>)\n%s\n#endif\n' "${pair%:*}" "${pair#*:}"
    done | $cc -E -P -x c - 2>/dev/null || for pair in $headers; do
        [ -e "/usr/include/${pair%:*}" ] || echo "${pair#*:}"
    done); do lacks "$package"; done
}

install_missing() {
    [ "${INSTALL_PACKAGES:-yes}" = yes ] && command -v apt-get >/dev/null || return 1
    sudo=''
    if [ "$(id -u)" != 0 ]; then
        command -v sudo >/dev/null || return 1
        sudo='sudo -n'
        if [ -t 0 ]; then
            printf 'Install them now with sudo apt-get? [Y/n] ' >&2
            read -r answer || return 1
            case $answer in '' | [Yy]*) sudo=sudo ;; *) return 1 ;; esac
        fi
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
# A grader that is built can still report without Valgrind, and says that it is no full check.
[ "$missing" = ' valgrind' ] && [ "$*" = grade ] && [ -e "${BUILD:-build}/tttgrade" ]
