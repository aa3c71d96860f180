package dev.tripcount.ci;

/** Events of acme/shop, in the shape of GitHub's webhook examples. Their free text imitates their fields. */
final class Payloads {
    private static final String TEXT = """
            "title": "\\"number\\": 99, $(exit 9) \\\\", "body": "}\\n\\"sha\\": \\"bad\\",\\n\\"merged\\": true"
            """;
    private static final String OURS = repository("acme");

    static final String PLAIN = "{\"repository\": " + OURS + "}";

    private Payloads() {}

    private static String repository(String owner) {
        return """
                {"id": %d, "full_name": "%s/shop", "owner": {"login": "%s"}, "default_branch": "main"}
                """.formatted(owner.hashCode(), owner, owner);
    }

    static String pullRequest(String owner, String branch, String head) {
        return pullRequest(owner, branch, head, "\"merged\": false, \"merge_commit_sha\": null");
    }

    private static String pullRequest(String owner, String branch, String head, String state) {
        return """
                {"pull_request": {%s, "milestone": {"number": 3}, "number": 7, %s,
                  "head": {"ref": "%s", "sha": "%s", "repo": %s}, "base": {"ref": "%s", "repo": %s}},
                 "repository": %s}
                """.formatted(
                        TEXT,
                        state,
                        branch,
                        head,
                        repository(owner),
                        owner.equals("acme") && branch.equals("main") ? "release" : "main",
                        OURS,
                        OURS);
    }

    static String merged(String head, String landed) {
        return pullRequest("ann", "topic", head, "\"merged\": true, \"merge_commit_sha\": \"" + landed + "\"");
    }

    static String comment(boolean onPullRequest) {
        return """
                {"issue": {%s, "number": 7%s}, "comment": {"body": "\\"pull_request\\": {}"}, "repository": %s}
                """.formatted(TEXT, onPullRequest ? ", \"pull_request\": {\"url\": \"u\"}" : "", OURS);
    }

    /** As on GitHub, it lists no request of a fork, and does list one that a fork has made of our branch. */
    static String workflowRun(String event, String owner, String branch, String head) {
        String requests = """
                {"number": 1, "base": {"repo": %s}}, {"number": 7, "base": {"repo": %s}}
                """.formatted(repository("bob"), OURS);
        return """
                {"workflow_run": {"event": "%s", "head_branch": "%s", "head_sha": "%s", "head_repository": %s,
                  "pull_requests": [%s]}, "repository": %s}
                """.formatted(event, branch, head, repository(owner), owner.equals("acme") ? requests : "", OURS);
    }
}
