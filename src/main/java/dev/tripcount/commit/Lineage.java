package dev.tripcount.commit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.util.function.SingletonSupplier;

/** The commits of one track, and the baseline of each. */
public final class Lineage {
    private final Map<String, Upload> uploads;
    private final String mainBranch;
    private final Map<String, Commit> commits = new HashMap<>();
    private final List<Commit> mainOldestFirst;
    private final Supplier<Map<String, List<String>>> namedBy = SingletonSupplier.of(this::indexAncestors);
    private final Supplier<List<Commit>> ordered =
            SingletonSupplier.of(() -> CommitOrder.oldestFirst(commits.values()));
    private final Map<String, Set<String>> descendants = new ConcurrentHashMap<>();

    /** @param uploads by run */
    Lineage(Map<String, Upload> uploads, String mainBranch) {
        this.uploads = uploads;
        this.mainBranch = mainBranch;
        uploads.values().stream()
                .collect(Collectors.groupingBy(Upload::key))
                .forEach((id, repeats) -> commits.put(id, Commit.of(repeats, mainBranch)));
        this.mainOldestFirst = commits.values().stream()
                .filter(Commit::onMain)
                .sorted(Commit.OLDEST_FIRST)
                .toList();
    }

    Map<String, Upload> uploads() {
        return uploads;
    }

    public String mainBranch() {
        return mainBranch;
    }

    public Optional<Commit> commit(String id) {
        return Optional.ofNullable(commits.get(id));
    }

    public Collection<Commit> commits() {
        return Collections.unmodifiableCollection(commits.values());
    }

    public List<Commit> commitsOf(Set<String> runs) {
        return runs.stream()
                .filter(uploads::containsKey)
                .map(run -> requireNonNull(uploads.get(run)).key())
                .distinct()
                .flatMap(id -> commit(id).stream())
                .toList();
    }

    /** A run, then the other runs of its commit. */
    public List<CommitRun> repeatsOf(CommitRun run) {
        return Stream.concat(
                        Stream.of(run),
                        commit(run.key()).stream()
                                .flatMap(commit -> commit.runs().stream())
                                .filter(other -> !other.id().equals(run.id())))
                .toList();
    }

    /** A branch's runs: the newest commit's first, and of those the last uploaded. */
    public List<CommitRun> newest(Ref ref, int most) {
        List<Commit> all = ordered.get();
        return IntStream.range(0, all.size())
                .mapToObj(back -> all.get(all.size() - 1 - back))
                .flatMap(commit -> commit.runs().stream()
                        .filter(run -> run.ref().equals(ref))
                        .sorted(Comparator.comparing(CommitRun::createdAt).reversed()))
                .limit(most)
                .toList();
    }

    /** Follows ancestry as far as runs tell it, and commit times from there on. */
    public Baseline baseline(Commit commit, int size) {
        List<CommitRun> runs = new ArrayList<>();
        Set<String> taken = new HashSet<>(Set.of(commit.earliest().commitOrId()));
        Commit oldest = commit;
        while (runs.size() < size) {
            List<String> ancestors = oldest.ancestors();
            int had = runs.size();
            for (int next = 0; next < ancestors.size() && runs.size() < size; next++) {
                Commit ancestor = commits.get(ancestors.get(next));
                if (ancestor != null && ancestor.onMain() && taken.add(ancestor.id())) {
                    runs.addAll(ancestor.mainRuns());
                    oldest = ancestor;
                }
            }
            if (runs.size() == had) {
                break;
            }
        }
        boolean byAncestry = !runs.isEmpty();
        for (int at = countBefore(oldest) - 1; at >= 0 && runs.size() < size; at--) {
            Commit earlier = mainOldestFirst.get(at);
            // A time can mislead: a rebase reorders them, and an upload that gives none gets its own.
            // A file that was dropped in the browser says nothing of where a commit came from.
            if ((earlier.earliest().commit() != null || commit.earliest().commit() == null)
                    && !descends(earlier, oldest)
                    && !descends(earlier, commit)
                    && taken.add(earlier.id())) {
                runs.addAll(earlier.mainRuns());
            }
        }
        return new Baseline(List.copyOf(runs.subList(0, Math.min(size, runs.size()))), byAncestry);
    }

    private int countBefore(Commit commit) {
        int at = Collections.binarySearch(mainOldestFirst, commit, Commit.OLDEST_FIRST);
        return at < 0 ? -at - 1 : at;
    }

    private boolean descends(Commit commit, Commit from) {
        return !commit.ancestors().isEmpty()
                && descendants.computeIfAbsent(from.id(), this::findDescendants).contains(commit.id());
    }

    private Set<String> findDescendants(String root) {
        Set<String> found = new HashSet<>();
        Deque<String> queue = new ArrayDeque<>(List.of(root));
        while (!queue.isEmpty()) {
            for (String later : namedBy.get().getOrDefault(queue.remove(), List.of())) {
                if (found.add(later)) {
                    queue.add(later);
                }
            }
        }
        return found;
    }

    /** For each commit, those that name it as an ancestor. */
    private Map<String, List<String>> indexAncestors() {
        Map<String, List<String>> index = new HashMap<>();
        for (Commit commit : commits.values()) {
            for (String ancestor : commit.ancestors()) {
                if (commits.containsKey(ancestor)) {
                    index.computeIfAbsent(ancestor, id -> new ArrayList<>()).add(commit.id());
                }
            }
        }
        return index;
    }

    /**
     * The commits whose baseline would be another without these runs.
     *
     * @param size of a commit's baseline
     */
    public Set<String> dependents(Set<String> runs, ToIntFunction<String> size) {
        if (commitsOf(runs).stream().noneMatch(this::couldMatter)) {
            return Set.of();
        }
        Map<String, Upload> rest = new HashMap<>(uploads);
        rest.keySet().removeAll(runs);
        Lineage without = new Lineage(rest, mainBranch);
        return without.commits.values().stream()
                .filter(commit -> {
                    int most = size.applyAsInt(commit.id());
                    return !without.baseline(commit, most)
                            .equals(baseline(commit(commit.id()).orElseThrow(), most));
                })
                .map(Commit::id)
                .collect(Collectors.toSet());
    }

    /** Spares the usual uploads, to a branch or to the tip of main, the comparison of every baseline. */
    private boolean couldMatter(Commit own) {
        return (own.onMain() && own.runs().size() > 1)
                || commits.values().stream()
                        .anyMatch(other -> other.ancestors().contains(own.id())
                                || (own.onMain() && Commit.OLDEST_FIRST.compare(other, own) > 0));
    }
}
