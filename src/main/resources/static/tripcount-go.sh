#!/bin/sh
# Counts each test of a Go package, for Tripcount:
#
#   TRIPCOUNT_OUT=FOLDER go test -covermode=atomic -coverpkg=./... -count=1 -exec 'sh /path/to/tripcount-go.sh' ./...
#
# Go keeps one set of counters for a process, so after the usual run each test is run again alone. What the package
# does with no test, such as init and TestMain, is taken off. Join FOLDER's files with cat, and upload them as one.
set -u

"$@" || exit

binary=$1 wanted=. fresh_folder=''
shift
for argument; do
  shift
  case $argument in
    -test.run=*) wanted=${argument#*=} ;;
    -test.gocoverdir=*) fresh_folder=yes ;;
    -test.coverprofile=* | -test.bench=* | -test.testlogfile=* | -test.*profile=*) ;;
    *) set -- "$@" "$argument" ;;
  esac
done
case $wanted in */*) subtests=/${wanted#*/} ;; *) subtests='' ;; esac

work=$(mktemp -d) || exit
trap 'rm -rf "$work"' EXIT

# count FILE PATTERN ARGUMENT...: Go adds up every run that it finds in its folder of counters.
count() {
  file=$1 pattern=$2
  shift 2
  rm -rf "$work/counters" && mkdir "$work/counters" &&
    "$binary" "-test.run=$pattern" "-test.coverprofile=$work/$file" ${fresh_folder:+"-test.gocoverdir=$work/counters"} "$@" \
      >"$work/log" 2>&1 </dev/null
}

package=$(git rev-parse --show-prefix 2>/dev/null) || package=${PWD#/}/
"$binary" "-test.list=${wanted%%/*}" ${fresh_folder:+"-test.gocoverdir=$work"} "$@" 2>/dev/null |
  grep -E '^(Test|Example|Fuzz)[^[:space:]]*$' >"$work/tests" || exit 0
count idle '^$' "$@" || { cat "$work/log" && exit 1; }

mkdir -p "$TRIPCOUNT_OUT" && out=$(mktemp "$TRIPCOUNT_OUT/XXXXXXXX") || exit
head -n 1 "$work/idle" >"$out"
while IFS= read -r name; do
  if count test "^$name\$$subtests" "$@"; then
    printf '# test %s%s\n' "$package" "$name"
    awk 'FNR == 1 { next } NR == FNR { idle[$1] = $NF; next } $NF > idle[$1] { $NF = sprintf("%.0f", $NF - idle[$1]); print }' \
      "$work/idle" "$work/test"
  else
    printf '%s%s\n' "$package" "$name" >>"$TRIPCOUNT_OUT/.left-out"
  fi
done <"$work/tests" >>"$out"
