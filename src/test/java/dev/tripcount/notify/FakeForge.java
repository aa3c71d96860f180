package dev.tripcount.notify;

import dev.tripcount.support.Listener;
import dev.tripcount.support.Listener.Reply;
import dev.tripcount.support.Listener.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** The repository acme/shop on GitHub or on GitLab, with the routes, limits and refusals that their API references give. */
public final class FakeForge implements AutoCloseable {
    static final String TOKEN = "forge-token-not-to-be-shown";

    final Listener listener = new Listener();
    /** GitLab: commits that are on no branch of the project. */
    final Set<String> forked = new HashSet<>();

    /** Comments that were posted with another user's token. */
    final Set<Long> othersComments = new HashSet<>();

    volatile boolean maySetStatuses = true;

    private record Pipeline(int id, String sha, String ref, String source) {}

    private final List<Pipeline> pipelines = new ArrayList<>();
    private final Map<Integer, String> pipelineStates = new HashMap<>();

    private final boolean gitlab;
    private final Map<String, List<JsonNode>> statuses = new HashMap<>();
    private final TreeMap<Long, String> comments = new TreeMap<>();
    private long lastComment;

    public FakeForge(String kind) {
        gitlab = kind.equals("gitlab");
        listener.answer = this::answer;
    }

    public Map<String, String> settings() {
        return Map.of(
                "kind",
                gitlab ? "gitlab" : "github",
                "api_url",
                listener.url() + "/api/",
                "repository",
                "acme/shop",
                "token",
                TOKEN);
    }

    /** Starts one of GitLab's pipelines, and gives its id. */
    public synchronized int addPipeline(String commit, String ref, String source) {
        pipelines.add(0, new Pipeline(pipelines.size() + 1, commit, ref, source));
        return pipelines.size();
    }

    /** That of Tripcount's job in a pipeline. */
    public synchronized String state(int pipeline) {
        return pipelineStates.getOrDefault(pipeline, "none");
    }

    String red() {
        return gitlab ? "failed" : "failure";
    }

    synchronized List<JsonNode> statuses(String commit) {
        return List.copyOf(statuses.getOrDefault(commit, List.of()));
    }

    String state(String commit) {
        return statuses(commit).stream().map(it -> it.get("state").asString()).reduce("none", (old, last) -> last);
    }

    /** Those of pull request 7, the oldest first. */
    synchronized List<String> comments() {
        return List.copyOf(comments.values());
    }

    synchronized long addComment(String text) {
        comments.put(++lastComment, text);
        return lastComment;
    }

    synchronized void deleteComments() {
        comments.clear();
    }

    synchronized Reply answer(Request request) {
        if (!(gitlab ? TOKEN : "Bearer " + TOKEN)
                .equals(request.headers().getFirst(gitlab ? "PRIVATE-TOKEN" : "Authorization"))) {
            return refusal(401, "Bad credentials");
        }
        if (!request.headers().containsKey("User-Agent")) {
            return refusal(403, "Request forbidden by administrative rules");
        }
        String root = gitlab ? "/api/projects/acme%2Fshop" : "/api/repos/acme/shop";
        String route = request.method() + " " + request.path().replace(root, "");
        String list = gitlab ? "/merge_requests/7/notes" : "/issues/7/comments";
        String edit = gitlab ? "PUT " + list + "/" : "PATCH /issues/comments/";
        if (route.equals("GET ")) {
            return new Reply(200, Map.of("id", 1));
        } else if (route.startsWith("POST /statuses/")) {
            return setStatus(route.substring("POST /statuses/".length()), request.json());
        } else if (gitlab && route.equals("GET /pipelines")) {
            return new Reply(
                    200,
                    pipelines.stream()
                            .filter(pipeline -> pipeline.sha().equals(parameter(request, "sha", "")))
                            .toList());
        } else if (route.equals("GET " + list)) {
            return page(request);
        } else if (route.equals("POST " + list)) {
            return write(lastComment + 1, request, 201);
        } else if (route.startsWith(edit) && comments.containsKey(Long.valueOf(route.substring(edit.length())))) {
            long id = Long.parseLong(route.substring(edit.length()));
            return othersComments.contains(id) ? refusal(403, "403 Forbidden") : write(id, request, 200);
        }
        return refusal(404, "Not Found");
    }

    private Reply setStatus(String commit, JsonNode status) {
        String state = status.path("state").asString("");
        String description = status.path("description").asString("");
        if (!maySetStatuses) {
            return gitlab ? refusal(403, "403 Forbidden") : refusal(404, "Not Found");
        }
        // As GitLab's CreateCommitStatusService chooses one.
        Optional<Integer> pipeline = pipelines.stream()
                .filter(it -> it.sha().equals(commit) && !it.source().equals("webide"))
                .filter(it -> status.path("ref").asString(it.ref()).equals(it.ref()))
                .map(Pipeline::id)
                .filter(id -> status.path("pipeline_id").asInt(id) == id)
                .findFirst();
        if (status.has("pipeline_id") && pipeline.isEmpty()) {
            return refusal(404, "404 Pipeline for pipeline_id, sha and ref Not Found");
        }
        if (commit.matches("0+")) {
            return refusal(gitlab ? 404 : 422, "No commit found");
        }
        if (gitlab && forked.contains(commit) && !status.has("ref")) {
            return refusal(404, "404 References for commit Not Found");
        }
        if (gitlab
                && state.equals("pending")
                && pipeline.map(this::state).orElse(state(commit)).equals("pending")) {
            return refusal(400, "Cannot transition status via :enqueue from :pending");
        }
        boolean valid = gitlab
                ? state.matches("pending|running|success|failed|canceled|skipped") && description.length() <= 255
                : state.matches("error|failure|pending|success")
                        && description.length() <= 140
                        && description.chars().noneMatch(unit -> Character.isSurrogate((char) unit));
        if (!valid || !status.path(gitlab ? "name" : "context").asString("").equals("tripcount")) {
            return refusal(gitlab ? 400 : 422, "Validation Failed");
        }
        pipeline.ifPresent(id -> pipelineStates.put(id, state));
        statuses.computeIfAbsent(commit, first -> new ArrayList<>()).add(status);
        return new Reply(201, status);
    }

    private Reply write(long id, Request request, int status) {
        String text = request.json().get("body").asString();
        if (text.length() > (gitlab ? 1_000_000 : 65_536)) {
            return refusal(gitlab ? 400 : 422, "Body is too long");
        }
        lastComment = Math.max(lastComment, id);
        comments.put(id, text.strip());
        return new Reply(status, Map.of("id", id, "body", text));
    }

    private Reply page(Request request) {
        int size = Math.min(100, Integer.parseInt(parameter(request, "per_page", gitlab ? "20" : "30")));
        int page = Integer.parseInt(parameter(request, "page", "1"));
        String sort = parameter(request, "sort", gitlab ? "desc" : "asc");
        List<?> items = (sort.equals("asc") ? comments : comments.descendingMap())
                .entrySet().stream()
                        .skip((long) (page - 1) * size)
                        .limit(size)
                        .map(it -> Map.of("id", it.getKey(), "body", it.getValue()))
                        .toList();
        String link =
                "<" + listener.url() + "/api/repositories/1/comments?per_page=" + size + "&sort=" + sort + "&page=";
        return new Reply(
                200,
                items,
                page * size < comments.size()
                        ? Map.of("Link", link + "1>; rel=\"first\", " + link + (page + 1) + ">; rel=\"next\"")
                        : Map.of());
    }

    private static String parameter(Request request, String name, String usual) {
        Matcher value = Pattern.compile("(?:^|&)" + name + "=([^&]*)").matcher(request.query());
        return value.find() ? value.group(1) : usual;
    }

    static Reply refusal(int status, String message) {
        return new Reply(status, Map.of("message", message));
    }

    @Override
    public void close() {
        listener.close();
    }
}
