package dev.tripcount.ci;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A project whose repository has pull request 7, which left main one commit ago. */
abstract class JobFixture {
    static final String SLOWED = Team.program("f1", 20_000);

    final Api api = TestServer.shared().api();
    final Team team = new Team(api);
    final Repository origin = new Repository();
    final String root = origin.commit("heads/main");
    final String head = origin.commit("pull/7/head", root);
    final String main = origin.commit("heads/main", root);
    final String merge = origin.commit("pull/7/merge", main, head);

    Job in(Path folder) {
        return new Job(api, team.project, folder);
    }

    /** @param ref a commit, or a ref without refs/ */
    Job checkingOut(String ref) {
        return in(origin.checkout(ref));
    }

    Job withoutCheckout() {
        return in(Fixtures.folder());
    }

    void baseline(String... workloads) {
        for (String workload : workloads) {
            api.upload(team.project, Team.program(), "commit", main, "ancestors", root, "workload", workload);
        }
    }

    /** Uploads request 7 with a regression, and accepts it. */
    void acceptSeventh() {
        baseline("default");
        team.accept(api.upload(
                team.project, SLOWED, "commit", merge, "ancestors", main, "pull_request", 7, "head_commit", head));
    }

    static String labels(Object... values) {
        return String.join(" ", Stream.of(values).map(String::valueOf).toList());
    }
}
