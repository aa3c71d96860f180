package dev.tripcount.cli;

import dev.tripcount.profile.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A checkout, by its top folder. */
record Git(Path root) {

    /** @param mode git's, such as 100644 */
    record Entry(String mode, String id, String path) {
        boolean isFile() {
            return mode.startsWith("100");
        }

        boolean isSubmodule() {
            return mode.equals("160000");
        }
    }

    /** @param tracked false for a new file that git does not ignore */
    record Edit(String path, boolean tracked) {}

    /** Empty outside a checkout, before its first commit, and without git. */
    static Optional<Git> around(Path folder) {
        try {
            return new Git(folder)
                    .ask("rev-parse", "--show-toplevel", "HEAD")
                    .map(lines -> new Git(Path.of(lines.lines().findFirst().orElseThrow())));
        } catch (Refusal notInstalled) {
            return Optional.empty();
        }
    }

    static Git required(Path folder) {
        return around(folder)
                .orElseThrow(() -> new Refusal("This folder is not in a git repository that has a commit."));
    }

    /** Without optional locks, git never refreshes the index. The user's hooks are not for our checkouts. */
    ProcessBuilder command(String... arguments) {
        return Programs.in(
                root,
                Stream.concat(
                                Stream.of("git", "--no-optional-locks", "-c", "core.hooksPath=/dev/null"),
                                Stream.of(arguments))
                        .toList());
    }

    String run(String... arguments) {
        Programs.Result result = Programs.run(command(arguments));
        if (result.status() != 0) {
            throw new Refusal("git " + arguments[0] + " failed: " + result.complaint());
        }
        return result.output();
    }

    private Optional<String> ask(String... arguments) {
        return Optional.of(Programs.run(command(arguments)))
                .filter(result -> result.status() == 0)
                .map(result -> result.output().strip());
    }

    private Stream<String> list(String... arguments) {
        return Stream.of(run(arguments).split("\0")).filter(item -> !item.isEmpty());
    }

    Optional<String> find(String name) {
        return name.startsWith("-") ? Optional.empty() : ask("rev-parse", "--verify", "--quiet", name + "^{commit}");
    }

    /** A branch that was never checked out is known only as origin's. */
    String commit(String name) {
        return find(name)
                .or(() -> find("origin/" + name))
                .orElseThrow(() -> new Refusal(
                        name.matches("\\p{XDigit}{4,}")
                                        && run("rev-parse", "--disambiguate=" + name)
                                                        .lines()
                                                        .count()
                                                > 1
                                ? Words.quoted(name) + " fits several commits, so give more of it."
                                : "This repository has no branch or commit " + Words.quoted(name) + "."));
    }

    String mergeBase(String branch) {
        return findMergeBase(branch)
                .orElseThrow(() -> new Refusal(
                        Words.quoted(branch) + " shares no history with this checkout, which may be a shallow clone."));
    }

    /** Where the checkout left a branch, or origin's copy of it if that is later: a local main is often behind. */
    Optional<String> findMergeBase(String branch) {
        String local = commit(branch);
        return ask(
                "merge-base",
                "HEAD",
                local,
                branch.matches("HEAD.*")
                        ? local
                        : find("refs/remotes/origin/" + branch).orElse(local));
    }

    Optional<String> defaultBranch() {
        return ask("symbolic-ref", "--quiet", "refs/remotes/origin/HEAD")
                .map(ref -> ref.substring("refs/remotes/origin/".length()))
                .or(() -> Stream.of("main", "master", "trunk")
                        .filter(name -> find(name).isPresent())
                        .findFirst())
                .or(() -> ask("symbolic-ref", "--quiet", "--short", "HEAD"));
    }

    List<Entry> entries(String commit) {
        return list("ls-tree", "-rz", commit)
                .map(line -> line.split("[ \t]", 4))
                .map(fields -> new Entry(fields[0], fields[2], fields[3]))
                .toList();
    }

    /** What differs from the commit that is checked out, staged or not. */
    List<Edit> edits() {
        return list("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
                .map(line -> new Edit(line.substring(3), !line.startsWith("??")))
                .toList();
    }

    /** An ignored folder is listed without what is in it. */
    Stream<Path> ignored() {
        return list("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
                .map(Path::of);
    }

    static String shortened(String commit) {
        return commit.substring(0, 8);
    }
}
