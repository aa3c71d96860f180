package dev.tripcount.ci;

import dev.tripcount.storage.Ids;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Programs;
import java.nio.file.Path;
import java.util.List;

/** A repository as a forge holds it, and the checkouts that runners make of it. */
final class Repository {
    final Path folder = Fixtures.folder();

    private final String emptyTree;

    Repository() {
        git(folder, "init", "--initial-branch=main");
        git(folder, "config", "uploadpack.allowAnySHA1InWant", "true");
        emptyTree = git(folder, "write-tree");
    }

    static String git(Path in, String... arguments) {
        ProcessBuilder git = new ProcessBuilder(
                        Programs.need("git"),
                        "-c",
                        "user.name=t",
                        "-c",
                        "user.email=t@example.com",
                        "-c",
                        "commit.gpgsign=false")
                .directory(in.toFile());
        git.command().addAll(List.of(arguments));
        return Programs.run(git).succeeded().strip();
    }

    /** Makes a commit, and points a ref, such as heads/main, at it. */
    String commit(String ref, String... parents) {
        String arguments = "commit-tree " + emptyTree + " -m " + Ids.next();
        String commit = git(
                folder,
                (parents.length == 0 ? arguments : arguments + " -p " + String.join(" -p ", parents)).split(" "));
        point(ref, commit);
        return commit;
    }

    void point(String ref, String commit) {
        git(folder, "update-ref", "refs/" + ref, commit);
    }

    /** Puts many commits on main, and gives the last. */
    String grow(int commits) {
        String one = "commit refs/heads/main\\ncommitter t <t@example.com> now\\ndata 0\\n";
        String all = "{ printf '%sfrom refs/heads/main^0\\n'; for i in $(seq 2 %d); do printf '%s'; done; }"
                .formatted(one, commits, one);
        Programs.run(folder, "sh", "-c", all + " | git fast-import --quiet --date-format=now")
                .succeeded();
        return git(folder, "rev-parse", "main");
    }

    /** As actions/checkout does it: one commit deep, on a local branch for heads/NAME and otherwise detached. */
    Path checkout(String ref) {
        Path clone = Fixtures.folder();
        git(clone, "init");
        git(clone, "remote", "add", "origin", folder.toUri().toString());
        String local = ref.replaceFirst("^heads/", "remotes/origin/").replaceFirst("^pull/", "remotes/pull/");
        boolean named = ref.contains("/");
        git(clone, "fetch", "--no-tags", "--depth=1", "origin", named ? "+refs/" + ref + ":refs/" + local : ref);
        if (ref.startsWith("heads/")) {
            git(clone, "checkout", "-B", ref.substring("heads/".length()), "refs/" + local);
        } else {
            git(clone, "checkout", "--detach", named ? "refs/" + local : ref);
        }
        return clone;
    }

    Path cloneMain(int depth) {
        Path clone = Fixtures.folder();
        git(clone, "clone", "--depth=" + depth, "--branch=main", folder.toUri().toString(), ".");
        return clone;
    }
}
