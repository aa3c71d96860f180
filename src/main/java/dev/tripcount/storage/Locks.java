package dev.tripcount.storage;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a write must have to itself. Any lock in a project also shares the project's own, so a write that takes the
 * whole project excludes them all.
 *
 * @param all in the order in which they are taken, which is the same for every write
 */
public record Locks(List<Lock> all) {

    /** A project's data apart from its series, in the order of locking. */
    public enum Topic {
        SIGN_OFFS,
        SOURCES,
        SERIES,
        RUN,
        COMMIT,
        NOTIFICATIONS
    }

    /** @param project empty for what belongs to no project. Its case is ignored, so that shop and Shop are not made at once */
    record Lock(int rank, String project, String name, boolean shared) {

        Lock {
            project = project.toLowerCase(Locale.ROOT);
        }

        Lock exclusive() {
            return new Lock(rank, project, name, false);
        }

        String key() {
            return rank + "/" + project + "/" + name;
        }
    }

    public static final Locks NONE = new Locks(List.of());

    private static final int ACCOUNTS = -2;
    private static final int PROJECT = -1;
    private static final List<Topic> TOPICS = List.of(Topic.values());
    private static final int ORIGINAL = TOPICS.size();

    public Locks {
        Set<Lock> asked = Set.copyOf(all);
        all = asked.stream()
                .filter(lock -> !lock.shared() || !asked.contains(lock.exclusive()))
                .sorted(Comparator.comparingInt(Lock::rank).thenComparing(Lock::key))
                .toList();
    }

    public static Locks project(String project) {
        return new Locks(List.of(new Lock(PROJECT, project, "", false)));
    }

    /** Only keeps the project from being deleted or changed meanwhile. */
    public static Locks inside(String project) {
        return new Locks(List.of(new Lock(PROJECT, project, "", true)));
    }

    public static Locks series(String project, Collection<String> series) {
        return within(project, Topic.SERIES, series);
    }

    public static Locks run(String project, String run) {
        return within(project, Topic.RUN, List.of(run));
    }

    public static Locks commit(String project, String node) {
        return within(project, Topic.COMMIT, List.of(node));
    }

    public static Locks within(String project, Topic topic) {
        return within(project, topic, List.of(""));
    }

    private static Locks within(String project, Topic topic, Collection<String> names) {
        return inside(project)
                .and(new Locks(names.stream()
                        .map(name -> new Lock(TOPICS.indexOf(topic), project, name, false))
                        .toList()));
    }

    public static Locks accounts() {
        return new Locks(List.of(new Lock(ACCOUNTS, "", "", false)));
    }

    /** @param shared true to refer to them, false to add or delete them */
    public static Locks originals(Collection<String> sha256s, boolean shared) {
        return new Locks(sha256s.stream()
                .map(sha256 -> new Lock(ORIGINAL, "", sha256, shared))
                .toList());
    }

    public Locks and(Locks more) {
        return new Locks(Stream.concat(all.stream(), more.all.stream()).toList());
    }

    /** Those that a holder of some others still lacks. */
    Locks without(Set<Lock> held) {
        return new Locks(all.stream()
                .filter(lock -> !held.contains(lock)
                        && !held.contains(lock.exclusive())
                        && !held.contains(new Lock(PROJECT, lock.project(), "", false)))
                .toList());
    }
}
