#!/bin/sh
# Uploads profiles to Tripcount, prints the verdict, and exits 0 on a pass, 1 on a regression and 2 on any failure.
set +x # A trace would show the token.
set -u

usage() {
  cat <<'USAGE'
usage: sh tripcount.sh [OPTION]... FILE...
       sh tripcount.sh [OPTION]... -- COMMAND...
       sh tripcount.sh [OPTION]... --wait SECONDS [FILE]...

COMMAND is mvn, gradle, java, pytest, python, go test, or node or one of its package managers. It is run with a collector,
and its profiles and the commit's files are sent. If it fails, nothing is sent, and the script exits with its status.

  --url URL, --project NAME    default: $TRIPCOUNT_URL and $TRIPCOUNT_PROJECT; a token goes in $TRIPCOUNT_TOKEN
  --workload NAME, --environment NAME, --work N, --metric NAME, --sampling-rate N
  --shard N/COUNT, --group NAME
  --production                 the profile is from production: it is never judged, and ranks the findings of others
  --tests files                take each file as one test
  --sources                    also send the commit's files, so that a finding names its line
  --sources-in PATH            the same, with only this part of the repository; may be repeated
  --no-sources                 send no files but the profiles, with a COMMAND too
  --agent OPTIONS              more options for the agent, such as exclude=com.acme.generated.*
  --wait SECONDS               give the commit's verdict over all its workloads; exit 2 if one is still missing by then
  --markdown FILE, --junit FILE, --json FILE    also save the report
  --warn-only                  exit 0 on a regression too
  --leave-to-status            the same, but only once the Git host has the failing status
  --retries N                  default: 5
  --record FOLDER              leave the COMMAND's profiles there, and send nothing
  --collectors FOLDER          take the collectors from there, and not from the server

These come from git and from GitHub, Gitea or Forgejo Actions or GitLab CI, unless given:
  --branch NAME, --commit ID   what was profiled
  --link URL                   the job's page
  --pull-request NUMBER        its runs are never a baseline
  --head-commit ID             the pull request's own head, where the commit is a merge
  --queued-behind N,N...       the pull requests ahead of it in a merge queue

Outside CI, a run with uncommitted edits to tracked files is judged, but is no baseline and no part of its commit's verdict.
Some Actions events need jq, to read the event's payload.
USAGE
}

warn() {
  printf 'tripcount: %s\n' "$*" >&2
}

fail() {
  warn "$@"
  exit 2
}

# Under Git Bash, curl and java are Windows programs.
native_path() {
  cygpath -m -- "$1" 2>/dev/null || printf '%s' "$1"
}

# --- The checkout

# Sets checkout if there is one, and commit. What is checked out is what was profiled, so git comes before the CI's word.
open_checkout() {
  # A job in a container does not own its checkout. Git before 2.38 takes this setting only from a file.
  if [ -n "${GITHUB_WORKSPACE:-}${CI_PROJECT_DIR:-}" ] && git rev-parse 2>&1 | grep -q safe.directory; then
    git config --file "$tmp/gitconfig" include.path "${GIT_CONFIG_GLOBAL:-${HOME:-}/.gitconfig}"
    git config --file "$tmp/gitconfig" safe.directory "${GITHUB_WORKSPACE:-$CI_PROJECT_DIR}"
    export GIT_CONFIG_GLOBAL="$tmp/gitconfig"
  fi
  if ! command -v git >/dev/null; then
    warn "git is not installed, so the commit's history is not sent"
    [ -n "$branch$number$ci_commit" ] || [ ! -e .git ] || fail "install git, or give --branch and --commit"
  elif LC_ALL=C git rev-parse --git-dir >/dev/null 2>"$tmp/error"; then
    checkout=yes
  elif ! grep -q 'not a git repository (or any' "$tmp/error"; then
    cat "$tmp/error" >&2
    if [ -z "$commit" ] || [ -z "$branch$number" ]; then
      fail "git cannot read this checkout. Fix that, or give --branch and --commit to go without its history"
    fi
  fi
  commit=$(resolve "${commit:-HEAD}" || printf '%s' "${commit:-$ci_commit}")
}

resolve() {
  [ -n "$checkout" ] && git rev-parse --verify --quiet "$1^{commit}"
}

# A commit names its parents even in a shallow clone. A pull request's merge commit names its base first.
parents() {
  resolve "$commit" >/dev/null && git cat-file commit "$commit" | sed -n -e '/^$/q' -e 's/^parent //p'
}

# Runs a git command that talks to origin, if there is one.
ask_origin() {
  [ -n "$checkout" ] && git config remote.origin.url >/dev/null && GIT_TERMINAL_PROMPT=0 git "$@" </dev/null
}

fetch() {
  ask_origin -c gc.auto=0 -c maintenance.auto=false fetch --quiet --no-tags --no-recurse-submodules "$@" origin "$commit" ||
    warn "could not fetch the history of $commit from origin, so its baseline may be another commit than its base"
}

# Fetches the commit and 100 ancestors, where they are missing.
fetch_history() {
  if [ "$(git rev-parse --is-shallow-repository)" != true ]; then
    resolve "$commit" >/dev/null || fetch
  elif ! resolve "$commit" >/dev/null || [ "$(git rev-list --count --max-count=101 "$commit")" -le 100 ]; then
    # Both --depth and --deepen cut off any branch that passes through their last commit, so such cuts are undone.
    git rev-list --all --min-parents=1 >"$tmp/whole"
    fetch --depth=101
    cuts=$(git rev-parse --git-path shallow)
    if [ -s "$tmp/whole" ] && [ -f "$cuts" ] && grep -qxF -f "$cuts" "$tmp/whole"; then
      grep -vxF -f "$tmp/whole" "$cuts" >"$tmp/cuts"
      cat "$tmp/cuts" >"$cuts"
    fi
  fi
}

# Lists the commit's ancestors in $tmp/ancestors, once.
find_ancestors() {
  [ ! -f "$tmp/ancestors" ] || return 0
  [ -z "$checkout" ] || fetch_history
  {
    parents
    if resolve "$commit" >/dev/null; then git rev-list --date-order --skip=1 --max-count=100 "$commit"; fi
    if [ "$commit" = "${CI_COMMIT_SHA:-$commit}" ]; then
      printf '%s\n' "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-}" "${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}" "${CI_COMMIT_BEFORE_SHA:-}"
    fi
  } | awk '/[^0]/ && !seen[$0]++ && ++n <= 100' >"$tmp/ancestors"
}

refs_at_commit() {
  resolve "$commit" >/dev/null && git for-each-ref --points-at "$commit" --format='%(refname)' "$@"
}

# Prints the branch that is checked out, or else the one branch at the commit. Among several, any would be a guess.
local_branch() {
  [ -n "$checkout" ] || return 0
  name=$(git symbolic-ref --quiet HEAD || refs_at_commit refs/heads refs/remotes)
  printf '%s\n' "$name" | sed -e '/\/HEAD$/d' -e '/^refs\/remotes\/pull\//d' -e 's|^refs/heads/||' -e 's|^refs/remotes/[^/]*/||' |
    sort -u | awk '{ name = $0 } END { if (NR == 1) print name }'
}

# --- What the run belongs to. Each function sets branch, number, head and ahead, where they were not given.

# of_branch NAME COMMIT: the event is about a branch, and not a pull request.
of_branch() {
  [ -z "$number" ] || return 0
  case $1 in gh-readonly-queue/*/pr-[1-9]*)
    name=${1##*/pr-}
    of_queue "${name%%-*}" "$1" 'refs/heads/gh-readonly-queue/*' 's|.*/pr-\([0-9]*\)-[^/]*$|\1|p'
    return
    ;;
  esac
  if [ -n "$branch" ] || [ "$files" -eq 0 ]; then return; fi
  if [ -n "$given_commit" ] || [ "$commit" = "${2:-$commit}" ]; then
    branch=$1
  else
    branch=$(git symbolic-ref --quiet HEAD | sed 's|^refs/heads/||')
    [ -n "$branch" ] || fail "the job is for $2 on $1, but $commit is checked out. Give its --branch or --pull-request"
  fi
}

# of_queue NUMBER BRANCH REFS SED: the forge waits for the queue's own commit, so no head is sent. The requests ahead
# are those whose REFS are among the ancestors; SED takes a number from a ref's name.
of_queue() {
  number=${number:-$1} branch=${branch:-$2}
  if [ -n "$ahead" ] || [ "$files" -eq 0 ]; then return; fi
  find_ancestors
  ask_origin ls-remote origin "$3" >"$tmp/refs" ||
    warn "could not ask origin what is ahead in the queue, so what was accepted there may be blamed on this request"
  ahead=$(awk 'FILENAME == ARGV[1] { ancestor[$0]; next } $1 in ancestor { print $2 }' "$tmp/ancestors" "$tmp/refs" |
    sed -n "$4" | paste -sd, -)
}

# request_branch NAME OWNER DEFAULT: acceptances also match by name, so neither a fork's branch nor the default branch
# may go by its own. OWNER is empty unless it is a fork.
request_branch() {
  if [ -n "$2" ]; then
    printf '%s:%s' "$2" "$1"
  elif [ "$1" = "$3" ]; then
    printf 'pull/%s/%s' "${number:-$event_number}" "$1"
  else
    printf '%s' "$1"
  fi
}

# of_request NUMBER BRANCH HEAD: the event is about a pull request, but the checkout need not be.
of_request() {
  [ "${number:-$1}" = "$1" ] || return 0
  if [ -n "$head" ] || find_head "$1" "$3"; then
    :
  elif [ "$files" -eq 0 ] && [ -n "$3" ]; then
    head=$3
  elif [ -z "$number" ] && [ -n "$branch" ] && [ -n "$given_commit$built" ] && { [ -n "$3" ] || [ "$commit" = "$ci_commit" ]; }; then
    return # The job says that it profiled another branch, such as the base.
  elif [ -n "$given_commit" ] && [ "$commit" != "$ci_commit" ]; then
    head=$3
  else
    fail "this job is for pull request $1, but $commit is neither its head nor a merge of it." \
      "Check out the request, or give the --commit that was profiled, or the --head-commit that it was made from." \
      "For a profile of another branch, give --branch and --commit"
  fi
  number=$1 branch=${branch:-$2}
}

# find_head NUMBER HEAD: sets head, or fails if the commit does not hold the pull request. HEAD is the event's word.
find_head() {
  second=$(parents | sed -n 2p)
  if [ -n "$2" ] && { [ "$2" = "$commit" ] || [ "$2" = "$second" ]; }; then
    head=$2
    return
  fi
  # actions/checkout leaves these refs. The request may have been pushed to since the event.
  case $(if [ "$commit" = "$built" ]; then echo "${GITHUB_REF:-}"; else refs_at_commit "refs/remotes/pull/$1"; fi) in
    */merge) head=${second:-$2} && return ;;
    */head) head=$commit && return ;;
  esac
  [ "$commit" != "$built" ] || { head=$2 && return; }
  head=$(ask_origin ls-remote origin "refs/pull/$1/head" "refs/merge-requests/$1/head" | cut -f1)
  if [ "$head" != "$commit" ] && [ "$head" != "$second" ]; then head=''; fi
  [ -n "$head" ]
}

read_gitlab() {
  if [ -n "${CI_MERGE_REQUEST_IID:-}" ]; then
    event_number=$CI_MERGE_REQUEST_IID source=${CI_MERGE_REQUEST_SOURCE_BRANCH_NAME:-}
    from=${CI_MERGE_REQUEST_SOURCE_PROJECT_PATH:-} into=${CI_MERGE_REQUEST_PROJECT_PATH:-}
    event_head=${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$ci_commit} # Empty unless the pipeline is of a merge.
  elif [ -n "${CI_EXTERNAL_PULL_REQUEST_IID:-}" ]; then
    event_number=$CI_EXTERNAL_PULL_REQUEST_IID source=${CI_EXTERNAL_PULL_REQUEST_SOURCE_BRANCH_NAME:-}
    from=${CI_EXTERNAL_PULL_REQUEST_SOURCE_REPOSITORY:-} into=${CI_EXTERNAL_PULL_REQUEST_TARGET_REPOSITORY:-}
    event_head=${CI_EXTERNAL_PULL_REQUEST_SOURCE_BRANCH_SHA:-$ci_commit}
  else
    of_branch "${CI_COMMIT_TAG:+tags/}${CI_COMMIT_REF_NAME:-}" "$ci_commit"
    return
  fi
  [ "$from" != "$into" ] || from=''
  source=$(request_branch "$source" "${from%/*}" "${CI_DEFAULT_BRANCH:-}") built=${ci_commit:-$commit}
  if [ "${CI_MERGE_REQUEST_EVENT_TYPE:-}" = merge_train ]; then
    of_queue "$event_number" "$source" 'refs/merge-requests/*/train' 's|^refs/merge-requests/\([0-9]*\)/train$|\1|p'
  else
    of_request "$event_number" "$source" "$event_head"
  fi
}

# Prints a value of the event's payload, or nothing.
payload() {
  jq -r "($1) // empty" "$GITHUB_EVENT_PATH" | tr -d '\r' # On Windows, jq ends lines with CRLF.
}

has_payload() {
  command -v jq >/dev/null && [ -s "${GITHUB_EVENT_PATH:-}" ] && jq empty "$GITHUB_EVENT_PATH"
}

# Gitea and Forgejo set GitHub's variables too.
read_actions() {
  ref=${GITHUB_REF:-refs/${GITHUB_HEAD_REF:+pull/}${GITHUB_REF_NAME:-}}
  case $ref in refs/pull/*) built=${ci_commit:-$commit} ;; esac
  case ${GITHUB_EVENT_NAME:-}:$ref in
    *:refs/pull/* | pull_request* | issue_comment:* | workflow_run:*) ;;
    *)
      read_ref
      return
      ;;
  esac
  if has_payload; then
    if [ "${GITHUB_EVENT_NAME:-}" = workflow_run ]; then read_workflow_run; else read_request; fi
  elif [ -n "$built" ]; then
    read_request_ref
  elif [ -z "$given_commit" ] || [ -z "$branch$number" ]; then
    fail "on $GITHUB_EVENT_NAME, only the event's payload says what was profiled. Install jq and keep" \
      "\$GITHUB_EVENT_PATH readable, or give --commit with --pull-request or --branch"
  fi
}

read_ref() {
  case $ref in
    refs/tags/*) name=${ref#refs/} ;; # A tag may be named like the main branch.
    refs/heads/*) name=${ref#refs/heads/} ;;
    *) name=${GITHUB_REF_NAME:-detached} ;;
  esac
  of_branch "$name" "$ci_commit"
}

# Without the payload, a fork cannot be told from a branch of our own.
read_request_ref() {
  event_number=${ref#refs/pull/}
  event_number=${event_number%/*}
  of_request "$event_number" "pull/$event_number${GITHUB_HEAD_REF:+/$GITHUB_HEAD_REF}" ''
}

read_request() {
  event_number=$(payload '.pull_request.number // (.issue | select(.pull_request) | .number)')
  if [ -z "$event_number" ]; then
    case ${GITHUB_EVENT_NAME:-}:$ref in
      *:refs/pull/*) read_request_ref ;;
      issue_comment:*) read_ref ;;
      *) [ -n "$number" ] || fail "the event's payload names no pull request. Give --pull-request and --commit" ;;
    esac
  elif [ "$commit" = "$(payload '.pull_request | select(.merged) | .merge_commit_sha')" ]; then
    of_branch "$(payload .pull_request.base.ref)" "$commit"
  else
    source=$(payload .pull_request.head.ref) default=$(payload .repository.default_branch)
    owner=$(payload '.pull_request | select(.head.repo.full_name != .base.repo.full_name) | .head.repo.owner.login // "fork"')
    of_request "$event_number" "${source:+$(request_branch "$source" "$owner" "$default")}" "$(payload .pull_request.head.sha)"
  fi
}

# The variables and the default checkout are the default branch's. The profile is that of the run that has ended.
# shellcheck disable=SC2016 # $ours is jq's
read_workflow_run() {
  event_head=$(payload .workflow_run.head_sha) source=$(payload .workflow_run.head_branch)
  cause=$(payload .workflow_run.event) default=$(payload .repository.default_branch)
  owner=$(payload '.repository.full_name as $ours | .workflow_run.head_repository
    | select(.full_name != $ours) | .owner.login // "fork"')
  case $cause in '' | issue_comment | workflow_run)
    if [ -n "$given_commit" ] && [ -n "$branch$number" ]; then return; fi
    fail "the payload does not say what a run on ${cause:-an unknown event} profiled. Give --commit with --pull-request or --branch"
    ;;
  esac
  [ -n "$given_commit" ] || [ "$commit" != "$ci_commit" ] || commit=$event_head
  case $cause in
    pull_request*)
      # The list may hold other repositories' requests, and never holds a fork's.
      event_number=${number:-$(payload '.repository.id as $ours | [.workflow_run.pull_requests[]?
        | select((.base.repo.id // $ours) == $ours) | .number] | select(length == 1) | .[0]')}
      if [ -z "$event_number" ] || { [ -n "$owner" ] && [ -z "$number" ]; }; then
        [ "$files" -gt 0 ] || return 0
        fail "the payload does not say which pull request $event_head belongs to. Look it up, and give --pull-request"
      fi
      of_request "$event_number" "$(request_branch "$source" "$owner" "$default")" "$event_head"
      ;;
    merge_group) of_branch "$source" "$event_head" ;;
    *) [ -n "$branch$number" ] || [ "$files" -eq 0 ] || fail "the payload does not tell a branch from a tag. Give --branch" ;;
  esac
}

identify() {
  # ci_commit is the one that the CI names. It is also built where the CI makes it from a pull request.
  ci_commit=${GITHUB_SHA:-${CI_COMMIT_SHA:-}} given_commit=$commit checkout='' built=''
  open_checkout
  [ -z "$head" ] || head=$(resolve "$head" || printf '%s' "$head")
  if [ "$files" -eq 0 ] && [ -n "$given_commit$head" ]; then
    return
  elif [ -n "${GITHUB_EVENT_NAME:-}${GITHUB_REF:-}${GITHUB_REF_NAME:-}" ]; then
    read_actions
  elif [ -n "${CI_COMMIT_REF_NAME:-}${CI_MERGE_REQUEST_IID:-}" ]; then
    read_gitlab
  elif [ -z "$branch$number" ]; then
    branch=$(local_branch)
    [ -z "$commit" ] || branch=${branch:-detached}
  fi
  [ "$head" != "$commit" ] || head=''
}

in_ci() {
  [ "${CI:-false}" != false ] || [ -n "$ci_commit${JENKINS_URL:-}${TEAMCITY_VERSION:-}${TF_BUILD:-}${CODEBUILD_BUILD_ID:-}${bamboo_buildKey:-}" ]
}

# Prints the repository's default branch, or nothing. A CI's checkout may hold only the branch that it builds.
default_branch() {
  name=${CI_DEFAULT_BRANCH:-${BUILDKITE_PIPELINE_DEFAULT_BRANCH:-}}
  if [ -z "$name" ] && has_payload 2>/dev/null; then name=$(payload .repository.default_branch); fi
  if [ -z "$name" ] && [ -n "$checkout" ]; then
    name=$(git symbolic-ref --quiet refs/remotes/origin/HEAD | sed 's|^refs/remotes/origin/||')
    if [ -z "$name" ] && in_ci; then
      name=$(ask_origin ls-remote --symref origin HEAD 2>/dev/null | sed -n 's|^ref: refs/heads/\([^[:space:]]*\).*|\1|p')
    fi
    for usual in main master trunk; do
      [ -n "$name" ] || [ -z "$(git for-each-ref "refs/heads/$usual" "refs/remotes/origin/$usual")" ] || name=$usual
    done
    if [ -z "$name" ] && [ -z "$(git remote)" ]; then
      name=$(git for-each-ref --format='%(refname:short)' refs/heads | awk '{ name = $0 } END { if (NR == 1) print name }')
    fi
  fi
  printf '%s' "$name"
}

# Sets edits to a hash of the uncommitted edits to tracked files, and lists them in $tmp/edited. A CI job may edit any.
find_edits() {
  edits=''
  if in_ci || [ -z "$checkout" ] || [ "$commit" != "$(resolve HEAD)" ]; then return 0; fi
  git -c core.quotepath=false -c diff.relative=false diff --ignore-submodules=untracked --name-only HEAD -- | head -n 100 >"$tmp/edited"
  [ -s "$tmp/edited" ] || return 0
  edits=$(git -c diff.relative=false diff --no-ext-diff --binary HEAD -- | git hash-object --stdin | cut -c 1-12)
}

# Prints the tree of the tracked files as they are now. It is built in a copy of the index.
edited_tree() {
  cp "$(git rev-parse --git-path index)" "$tmp/index" &&
    GIT_INDEX_FILE=$tmp/index git add --update -- :/ && GIT_INDEX_FILE=$tmp/index git write-tree
}

# Forgejo's pages have a run's number, where GitHub's have its id.
find_link() {
  [ -n "${GITHUB_RUN_ID:-}" ] || { printf '%s' "${CI_JOB_URL:-}" && return; }
  forge=${GITHUB_SERVER_URL:-https://github.com}
  printf '%s/%s/actions/runs/%s' "${forge%/}" "${GITHUB_REPOSITORY:-}" "${FORGEJO_RUN_NUMBER:-$GITHUB_RUN_ID}"
}

# --- The server

# Adds a line to a curl config file. Values reach curl this way so that none is read as an option or a file name.
config() {
  printf '%s = "%s"\n' "$2" "$(printf '%s' "$3" | tr -d '\r\n' | sed 's/[\\"]/\\&/g')" >>"$tmp/$1"
}

field() {
  [ -z "$2" ] || config upload form-string "$1=$2"
}

add_file() {
  if [ ! -f "$1" ] || [ ! -r "$1" ]; then fail "cannot read $1"; fi
  config upload form "file=@\"$(native_path "$1" | sed -e 's|^-$|./-|' -e 's/[\\"]/\\&/g')\""
  files=$((files + 1))
}

header() {
  tr -d '\r' <"$tmp/headers" |
    awk -v name="$1:" 'tolower($1) == name { sub(/^[^:]*:[ \t]*/, ""); sub(/[ \t]*$/, ""); value = $0 } END { print value }'
}

# Sends a request until it is answered, leaving the answer in $tmp/body. The server takes a repeated upload as a retry.
# curl retries a busy server, for as long as Retry-After asks. Before 7.71 it cannot retry a broken connection.
send() {
  attempt=0
  while :; do
    : >"$tmp/body"
    : >"$tmp/headers"
    status=$(curl --silent --show-error --globoff --connect-timeout 20 --max-time 1800 --config "$tmp/auth" \
      --retry "$retries" --retry-max-time 1800 \
      --dump-header "$tmp/headers" --output "$tmp/body" --write-out '%{http_code}' "$@" 2>"$tmp/error") || status=000
    case $status in
      200 | 201) return 0 ;;
      000 | 52?) [ "$attempt" -lt "$retries" ] || return 1 ;;
      *) return 1 ;;
    esac
    attempt=$((attempt + 1))
    warn "the server cannot be reached; trying again in $((attempt * attempt)) s"
    sleep $((attempt * attempt))
  done
}

fail_request() {
  case $status in
    000) fail "$(cat "$tmp/error")" ;;
    3??) fail "$url redirects to $(header location). Give Tripcount's own address, with no sign-in page before it" ;;
    *) fail "the server answered $status: $(head -c 2000 "$tmp/body")" ;;
  esac
}

# Sends what git archive makes of the commit. It comes first, so that the run's first report has its lines.
send_sources() {
  [ -z "$commit" ] || find_ancestors
  resolve "$commit" >/dev/null || fail "--sources needs the commit in a git checkout"
  set --
  while IFS= read -r part; do set -- "$@" "$part"; done <"$tmp/parts"
  tree=$commit
  [ -z "$edits" ] || tree=$(edited_tree) || fail "git could not read the edited files"
  # From a folder of the checkout, git would archive only that folder.
  git -C "$(git rev-parse --show-toplevel)" archive --format=tar.gz "$tree" -- "$@" >"$tmp/sources" ||
    fail "git could not make an archive of $commit"
  send --data-binary @"$tmp/sources" --header 'Content-Type: application/gzip' \
    --url "$api/projects/$project/sources?commit=$commit${edits:+-edited-$edits}" || fail_request
}

# Sets report to the address of the run's check.
upload() {
  field branch "$branch"
  field pull_request "$number"
  field head_commit "$head"
  field queued_behind "$ahead"
  field link "${link:-$(find_link)}"
  field default_branch "$(default_branch)"
  if [ -n "$edits" ]; then
    field edits_id "$edits"
    # A line of a curl config file cannot hold a line break, but it can spell one.
    printf 'form-string = "edited_files=%s"\n' "$(sed -e 's/[\\"]/\\&/g' -e 's/$/\\n/' "$tmp/edited" | tr -d '\r\n')" >>"$tmp/upload"
  fi
  if [ -n "$commit" ]; then
    find_ancestors
    field commit "$commit"
    field ancestors "$(paste -sd, "$tmp/ancestors")"
    if resolve "$commit" >/dev/null; then
      field committed_at "$(git log -1 --no-show-signature --format=%ct "$commit" --)"
    else
      field committed_at "${CI_COMMIT_TIMESTAMP:-}"
    fi
  fi
  send --config "$tmp/upload" --url "$api/projects/$project/runs" || fail_request
  run=$(header location)
  [ -n "$run" ] || fail "the answer from $url is not Tripcount's. Is there a sign-in page before it?"
  report=$api/runs/${run##*/}/check
}

# Sets report to the address of the commit's verdict, and returns when that is complete or the time is up.
await_commit() {
  subject=${head:-$commit}
  [ -z "$edits" ] || subject=$commit-edited-$edits number=''
  case $subject in '' | *[!A-Za-z0-9._-]*) fail "--wait needs a commit: run it in a checkout, or give --commit ID" ;; esac
  # Main, or another pull request, may have the same commit.
  report=$api/projects/$project/commits/$subject query=${number:+&pull_request=$number} started=$(date +%s) pause=1
  while :; do
    if send --url "$report?format=markdown$query"; then
      [ "$(header tripcount-verdict)" = incomplete ] || return 0
    else
      [ "$status" = 404 ] || fail_request # The commit has no run yet.
    fi
    [ $(($(date +%s) - started)) -lt "$wait" ] || break
    sleep "$pause"
    [ "$pause" -ge 5 ] || pause=$((pause + 1))
  done
  [ "$status" != 404 ] || fail_request
}

save_report() {
  [ -n "$2" ] || return 0
  send --url "$report?format=$1$query" || fail_request
  verdict=$(header tripcount-verdict)
  [ -n "$verdict" ] || fail "the answer from $url holds no verdict. Is there a sign-in page before it?"
  cat "$tmp/body" >"$2" || fail "cannot write $2"
}

# --- Running a command with a collector. Each with_ function leaves its profiles in $out.

fetch_collector() {
  if [ -n "$collectors" ]; then cp "$collectors/$1" "$tmp/body" || exit 2; else send --url "${url%/}/$1" || fail_request; fi
  mv "$tmp/body" "$tools/$1"
}

# Surefire and Failsafe add their debug line to the project's own argLine, and only in the JVMs that they fork.
# The path is new each time, so Gradle finds no test task up to date. Probes make frames larger, hence the stack.
with_agent() {
  fetch_collector tripcount-agent.jar
  stack=-Xss64m agent="-javaagent:$tools/tripcount-agent.jar=out=$out/%p.json.gz${agent_options:+,$agent_options}"
  advice='It must run tests, in a JVM of their own: not with forkCount=0'
  shift
  case ${program##*/} in
    java) "$program" "$stack" "$agent" "$@" ;;
    # They would kill a JVM that is still writing its profile after 30 s.
    mvn*) "$program" "-Dmaven.surefire.debug=$stack \"$agent\"" "-Dmaven.failsafe.debug=$stack \"$agent\"" \
      -Dsurefire.exitTimeout=600 -Dfailsafe.exitTimeout=600 "$@" ;;
    *)
      cat >"$tools/agent.gradle" <<'GRADLE'
class TripcountAgent implements CommandLineArgumentProvider {
    @Input List<String> arguments
    Iterable<String> asArguments() { arguments }
}
def agent = new TripcountAgent(arguments: [System.getenv('TRIPCOUNT_STACK'), System.getenv('TRIPCOUNT_AGENT')])
allprojects { tasks.withType(Test).configureEach { jvmArgumentProviders.add(agent) } }
GRADLE
      TRIPCOUNT_STACK=$stack TRIPCOUNT_AGENT=$agent "$program" --init-script "$tools/agent.gradle" "$@"
      ;;
  esac
}

# The order of a set decides how soon a search in it ends.
with_python() {
  fetch_collector tripcount.py
  advice='It needs CPython 3.12 or newer'
  export PYTHONHASHSEED="${PYTHONHASHSEED:-0}"
  shift
  if [ -z "$runs_pytest" ]; then
    "$program" "$tools/tripcount.py" --out "$out/python.json.gz" "$@"
  else
    PYTHONPATH=$tools${PYTHONPATH:+:$PYTHONPATH} \
      PYTEST_ADDOPTS="-p tripcount --tripcount='$out/python.json.gz' ${PYTEST_ADDOPTS:-}" "$program" "$@"
  fi
}

with_go() {
  [ "${2:-}" = test ] || fail "of go's commands, only go test can be profiled"
  fetch_collector tripcount-go.sh
  shift 2
  TRIPCOUNT_OUT=$tools/parts "$program" test -covermode=atomic -coverpkg=./... -count=1 -exec "sh '$tools/tripcount-go.sh'" "$@" || return
  [ ! -f "$tools/parts/.left-out" ] || warn "these tests fail when run alone, and were not counted: $(paste -sd' ' "$tools/parts/.left-out")"
  join_parts go.cover.gz
}

with_node() {
  fetch_collector tripcount.cjs
  advice="None of the project's own code ran in Node"
  TRIPCOUNT_OUT=$tools/parts TRIPCOUNT_ROOT=$(git rev-parse --show-toplevel 2>/dev/null || native_path "$(pwd -P)") \
    NODE_OPTIONS="--require \"$tools/tripcount.cjs\" ${NODE_OPTIONS:-}" "$@" || return
  [ ! -f "$tools/parts/failed" ] || fail "the collector failed, so nothing was sent"
  join_parts v8.json.gz
}

join_parts() {
  [ -z "$(ls "$tools/parts" 2>/dev/null)" ] || find "$tools/parts" -type f ! -name '.*' -exec cat {} + | gzip >"$out/$1"
}

profile() {
  program=$1 tools=$tmp/tools out=$tmp/profiles advice='It must run tests' runs_pytest=''
  mkdir "$tools" "$out"
  for word; do case ${word##*/} in pytest | py.test) runs_pytest=yes ;; esac done
  case ${runs_pytest:+python}${program##*/} in
    mvn | mvnw | mvnd | gradle | gradlew | java) with_agent "$@" ;;
    python*) with_python "$@" ;;
    go) with_go "$@" ;;
    node | npm | npx | pnpm | yarn | vitest | jest | mocha | tsx) with_node "$@" ;;
    *) fail "cannot profile $program. After --, give mvn, gradle, java, pytest, python, go test, node, npm, npx, pnpm or yarn" ;;
  esac || {
    status=$?
    warn "$program failed, so nothing was sent"
    exit "$status"
  }
  for file in "$out"/*.gz; do
    [ -f "$file" ] || fail "$program wrote no profile. $advice"
    if [ -n "$record" ]; then cp "$file" "$record/" || exit 2; else add_file "$file"; fi
  done
}

# --- The command line

tmp=$(mktemp -d) || fail "cannot make a temporary folder"
tmp=$(native_path "$tmp")
trap 'rm -rf "$tmp"' EXIT
trap 'exit 2' HUP INT TERM
: >"$tmp/auth"
: >"$tmp/parts"
url=${TRIPCOUNT_URL:-} project=${TRIPCOUNT_PROJECT:-}
branch='' commit='' number='' head='' ahead='' link='' by_status='' markdown='' junit='' json='' wait='' query='' sources='' agent_options='' record='' collectors='' on_regression=1 retries=5 files=0

while [ $# -gt 0 ]; do
  case $1 in
    -h | --help) usage && exit 0 ;;
    --warn-only) on_regression=0 && shift && continue ;;
    --leave-to-status) by_status=yes && shift && continue ;;
    --production) field production true && shift && continue ;;
    --sources) sources=yes && shift && continue ;;
    --no-sources) sources=no && shift && continue ;;
    --) shift && { [ $# -gt 0 ] || fail "give a command after --"; } && break ;;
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
    --pull-request) number=$value ;;
    --head-commit) head=$value ;;
    --queued-behind) ahead=$value ;;
    --link) link=$value ;;
    --markdown) markdown=$value ;;
    --junit) junit=$value ;;
    --json) json=$value ;;
    --sources-in) sources=yes && printf '%s\n' "$value" >>"$tmp/parts" ;;
    --agent) agent_options=$value ;;
    --record) record=$value ;;
    --collectors) collectors=$value ;;
    --retries) retries=$value ;;
    --wait) wait=${value:-none} ;;
    --sampling-rate) field sampling_rate "$value" ;;
    --workload | --environment | --work | --metric | --shard | --group | --tests) field "${option#--}" "$value" ;;
    *) fail "unknown option $option; see --help" ;;
  esac
done

[ -n "$url" ] || { [ -n "$record" ] && [ -n "$collectors" ]; } || fail "give --url, or set TRIPCOUNT_URL"
if [ -n "$record" ]; then
  if [ $# -eq 0 ] || [ ! -d "$record" ]; then fail "--record takes a folder that exists, and a command after --"; fi
  profile "$@"
  exit
fi
[ $((files + $#)) -gt 0 ] || [ -n "$wait" ] || fail "name at least one profile or a command, or give --wait; see --help"
case $project in '' | *[!A-Za-z0-9._-]*) fail "give --project, or set TRIPCOUNT_PROJECT: letters, digits, . _ and -" ;; esac
case $retries in '' | *[!0-9]*) fail "--retries takes a number" ;; esac
case $wait in *[!0-9]*) fail "--wait takes a number of seconds" ;; esac
case $number in 0* | *[!0-9]*) fail "--pull-request takes one number, such as 42" ;; esac
case $commit in -*) fail "--commit cannot start with a hyphen" ;; esac
case $head in -*) fail "--head-commit cannot start with a hyphen" ;; esac
[ -z "${TRIPCOUNT_TOKEN:-}" ] || config auth header "Authorization: Bearer $TRIPCOUNT_TOKEN"
api=${url%/}/api/v1

[ $# -eq 0 ] || profile "$@"
identify
find_edits
if [ "$sources" = yes ] || { [ -z "$sources" ] && [ $# -gt 0 ] && resolve "$commit" >/dev/null; }; then send_sources; fi
[ "$files" -eq 0 ] || upload
[ -z "$wait" ] || await_commit

save_report junit "$junit"
save_report json "$json"
save_report markdown "${markdown:-$tmp/report}"
cat "$tmp/body"
[ -z "${GITHUB_STEP_SUMMARY:-}" ] || { cat "$tmp/body" && echo; } >>"$GITHUB_STEP_SUMMARY"

# A job that ended sooner would leave its pipeline green for a moment.
if [ -n "$by_status" ]; then
  if send --url "$api/projects/$project/commits/${head:-$commit}/status"; then on_regression=0; else warn "no status: $(cat "$tmp/body")"; fi
fi

case $verdict in
  pass | inconclusive | no_baseline) exit 0 ;;
  incomplete) [ -z "$wait" ] || fail "the commit's verdict is still incomplete after $wait seconds" ;;
  regressed) exit "$on_regression" ;;
  *) fail "the server gave the unknown verdict $verdict" ;;
esac
# The recipes look for the next line, since an empty or partial download would exit 0.
# end of tripcount.sh
