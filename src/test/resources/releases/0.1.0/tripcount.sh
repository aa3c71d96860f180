#!/bin/sh
# Uploads profiles to Tripcount, prints the check, and exits 0 on a pass, 1 on a regression and 2 on any failure.
set +x # A trace would show the token.
set -u

usage() {
  cat <<'USAGE'
usage: sh tripcount.sh [OPTION]... FILE...

  --url URL, --project NAME    default: $TRIPCOUNT_URL and $TRIPCOUNT_PROJECT; a token goes in $TRIPCOUNT_TOKEN
  --workload NAME, --environment NAME, --work N, --metric NAME, --sampling-rate N
  --shard N/COUNT, --group NAME
  --branch NAME, --commit ID   default: from GitHub Actions, GitLab or git
  --markdown FILE, --junit FILE, --json FILE    also save the report
  --warn-only                  exit 0 on a regression too
  --retries N                  default: 5
USAGE
}

fail() {
  printf 'tripcount: %s\n' "$*" >&2
  exit 2
}

# Adds a line to a curl config file. Values reach curl this way so that none is read as an option or a file name.
config() {
  printf '%s = "%s"\n' "$2" "$(printf '%s' "$3" | tr -d '\r\n' | sed 's/[\\"]/\\&/g')" >>"$tmp/$1"
}

field() {
  [ -z "$2" ] || config upload form-string "$1=$2"
}

add_file() {
  if [ ! -f "$1" ] || [ ! -r "$1" ]; then fail "cannot read $1"; fi
  case $1 in /*) path=$1 ;; *) path=./$1 ;; esac
  config upload form "file=@\"$(printf '%s' "$path" | sed 's/[\\"]/\\&/g')\""
  files=$((files + 1))
}

find_branch() {
  if [ -n "${GITHUB_HEAD_REF:-}" ]; then
    source=$GITHUB_HEAD_REF target=${GITHUB_BASE_REF:-} number=${GITHUB_REF_NAME:-}
  else
    source=${CI_MERGE_REQUEST_SOURCE_BRANCH_NAME:-} target=${CI_MERGE_REQUEST_TARGET_BRANCH_NAME:-}
    number=${CI_MERGE_REQUEST_IID:-}
  fi
  # A fork's main is not our main, and must not become a baseline.
  [ -z "$source" ] || [ "$source" != "$target" ] || source=pull/${number%/merge}/$source
  name=${source:-${GITHUB_REF_NAME:-${CI_COMMIT_REF_NAME:-$(git symbolic-ref --quiet --short HEAD)}}}
  if [ -z "$name" ] && [ -n "$commit" ]; then
    name=$(git for-each-ref --points-at "$commit" --format='%(refname)' refs/heads refs/remotes |
      sed -e '/\/HEAD$/d' -e 's|^refs/heads/||' -e 's|^refs/remotes/[^/]*/||' | sort -u)
    # With no branch at this commit, or several, any name would be a guess.
    case $name in '' | *[[:space:]]*) name=detached ;; esac
  fi
  printf '%s' "$name"
}

find_ancestors() {
  if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
    GIT_TERMINAL_PROMPT=0 git fetch --quiet --no-tags --depth=101 origin "$commit" </dev/null >/dev/null
  fi
  {
    # A commit names its parents even in a shallow clone. A pull request's merge commit names its base first.
    git cat-file commit "$commit" | sed -n -e '/^$/q' -e 's/^parent //p'
    git rev-list --date-order --skip=1 --max-count=100 "$commit"
    printf '%s\n' "${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}" "${CI_COMMIT_BEFORE_SHA:-}"
  } | awk '/[^0]/ && !seen[$0]++ && ++n <= 100 { printf "%s%s", (n > 1 ? "," : ""), $0 }'
}

find_link() {
  if [ -n "${GITHUB_RUN_ID:-}" ]; then
    printf '%s/%s/actions/runs/%s' "${GITHUB_SERVER_URL:-https://github.com}" "${GITHUB_REPOSITORY:-}" "$GITHUB_RUN_ID"
  else
    printf '%s' "${CI_JOB_URL:-}"
  fi
}

# Sends a request until it is answered, leaving the answer in $tmp/body. The server takes a repeated upload as a retry.
request() {
  attempt=0
  while :; do
    : >"$tmp/body"
    status=$(curl --silent --show-error --globoff --connect-timeout 20 --max-time 1800 --config "$tmp/auth" \
      --dump-header "$tmp/headers" --output "$tmp/body" --write-out '%{http_code}' "$@" 2>"$tmp/error") || status=000
    case $status in
      200 | 201) return ;;
      000 | 408 | 429 | 5??) [ "$attempt" -lt "$retries" ] || break ;;
      *) break ;;
    esac
    attempt=$((attempt + 1))
    sleep $((attempt * attempt))
  done
  [ "$status" != 000 ] || fail "$(cat "$tmp/error")"
  fail "the server answered $status: $(head -c 2000 "$tmp/body")"
}

header() {
  tr -d '\r' <"$tmp/headers" | awk -v name="$1:" 'tolower($1) == name { value = $2 } END { print value }'
}

save_report() {
  [ -n "$2" ] || return 0
  request --url "$check?format=$1"
  cat "$tmp/body" >"$2" || fail "cannot write $2"
}

tmp=$(mktemp -d) || fail "cannot make a temporary folder"
trap 'rm -rf "$tmp"' EXIT
trap 'exit 2' HUP INT TERM
: >"$tmp/auth"
url=${TRIPCOUNT_URL:-} project=${TRIPCOUNT_PROJECT:-}
branch='' commit='' markdown='' junit='' json='' on_regression=1 retries=5 files=0

while [ $# -gt 0 ]; do
  case $1 in
    -h | --help) usage && exit 0 ;;
    --warn-only) on_regression=0 && shift && continue ;;
    --*=*) option=${1%%=*} value=${1#*=} ;;
    --*)
      [ $# -gt 1 ] || fail "$1 needs a value"
      option=$1 value=$2
      shift
      ;;
    *) add_file "$1" && shift && continue ;;
  esac
  shift
  case $option in
    --url) url=$value ;;
    --project) project=$value ;;
    --branch) branch=$value ;;
    --commit) commit=$value ;;
    --markdown) markdown=$value ;;
    --junit) junit=$value ;;
    --json) json=$value ;;
    --retries) retries=$value ;;
    --sampling-rate) field sampling_rate "$value" ;;
    --workload | --environment | --work | --metric | --shard | --group) field "${option#--}" "$value" ;;
    *) fail "unknown option $option; see --help" ;;
  esac
done

[ -n "$url" ] || fail "give --url, or set TRIPCOUNT_URL"
[ "$files" -gt 0 ] || fail "name at least one profile; see --help"
case $project in '' | *[!A-Za-z0-9._-]*) fail "give --project, or set TRIPCOUNT_PROJECT: letters, digits, . _ and -" ;; esac
case $retries in '' | *[!0-9]*) fail "--retries takes a number" ;; esac
case $commit in -*) fail "--commit cannot start with a hyphen" ;; esac
[ -z "${TRIPCOUNT_TOKEN:-}" ] || config auth header "Authorization: Bearer $TRIPCOUNT_TOKEN"

# What is checked out is what was profiled, so git comes before the CI's variables.
{
  commit=$(git rev-parse --verify --quiet "${commit:-HEAD}^{commit}" || printf '%s' "${commit:-${GITHUB_SHA:-${CI_COMMIT_SHA:-}}}")
  field branch "${branch:-$(find_branch)}"
  if [ -n "$commit" ]; then
    field commit "$commit"
    field ancestors "$(find_ancestors)"
    field committed_at "$(git log -1 --no-show-signature --format=%ct "$commit" || printf '%s' "${CI_COMMIT_TIMESTAMP:-}")"
  fi
  field link "$(find_link)"
} 2>/dev/null

request --config "$tmp/upload" --url "${url%/}/api/v1/projects/$project/runs"
run=$(header location)
[ -n "$run" ] || fail "the answer from $url is not Tripcount's"
check=${url%/}/api/v1/runs/${run##*/}/check

save_report junit "$junit"
save_report json "$json"
save_report markdown "${markdown:-$tmp/report}"
cat "$tmp/body"
[ -z "${GITHUB_STEP_SUMMARY:-}" ] || { cat "$tmp/body" && echo; } >>"$GITHUB_STEP_SUMMARY"

case $(header tripcount-verdict) in
  pass | inconclusive | no_baseline | incomplete) exit 0 ;;
  regressed) exit "$on_regression" ;;
  *) fail "the server gave no verdict" ;;
esac
