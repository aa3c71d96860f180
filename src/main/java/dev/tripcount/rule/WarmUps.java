package dev.tripcount.rule;

import static java.util.Objects.requireNonNull;

import dev.tripcount.diff.CommonTests;
import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.profile.Parts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.TestCosts;
import dev.tripcount.profile.text.Words;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Tells a rise from work that moved between tests. What libraries do on their first use is mostly no test's, but some
 * of it stays with the test that came first. So a test that no longer runs after the same others, and that now warms up
 * more, may cost more. With the same tests in the same order, nothing is excused.
 */
final class WarmUps {
    /** How much of a warm-up may have been counted, where no other test shows that it used to pay. */
    private static final double MOST_COUNTED = 0.01;

    /** How far a function's cost in the whole run may change, as a fraction of the rise that counts as moved. */
    private static final double SLACK = 0.02;

    private final Map<String, Long> before;
    private final Map<String, Long> after;
    private final CommonTests common;
    private final Set<String> movedUp = new HashSet<>();
    private final List<TestChange> changes;
    private final double counted;
    private final double saved;

    /** @param changes of the tests that both ran */
    WarmUps(Profile base, Profile head, CommonTests common, List<TestChange> changes) {
        this.before = base.parts().warmUps();
        this.after = head.parts().warmUps();
        this.common = common;
        this.changes = changes;
        this.counted = Quantity.of(base.measure()) == Quantity.STATEMENTS ? 0 : MOST_COUNTED;
        this.saved = changes.stream()
                .filter(test -> more(test) < 0)
                .mapToDouble(test -> Math.max(0, -test.added()))
                .sum();
        findMovedUp(base, head);
    }

    /** The tests before which some test ran in the base that does not in the head. Each file is a process of its own. */
    private void findMovedUp(Profile base, Profile head) {
        Map<String, Integer> positions = new HashMap<>();
        head.parts().tables().stream()
                .flatMap(table -> table.parts().stream())
                .map(part -> common.baseNames().get(part.name()))
                .filter(Objects::nonNull)
                .forEach(name -> positions.putIfAbsent(name, positions.size()));
        for (Parts.Table table : base.parts().tables()) {
            int latest = -1;
            for (Parts.Part part : table.parts()) {
                int now = positions.getOrDefault(part.name(), Integer.MAX_VALUE);
                if (now < latest) {
                    movedUp.add(part.name());
                }
                latest = TestCosts.isTest(part.name()) ? Math.max(latest, now) : latest;
            }
        }
    }

    private long more(TestChange test) {
        return after.getOrDefault(test.name(), 0L)
                - before.getOrDefault(common.baseNames().get(test.name()), 0L);
    }

    private double takenOn(TestChange test) {
        return movedUp.contains(common.baseNames().get(test.name())) ? Math.max(0, more(test)) : 0;
    }

    /**
     * The first test to use a cache of the project pays for filling it. Such a function rises in the tests that moved up,
     * and costs the whole run what it did.
     *
     * @return for each such function, the part of its weight in those tests that is no rise
     */
    Map<String, Double> ownCaches(TestEvidence tests, RunPair runs) {
        List<String> risen = changes.stream()
                .filter(test ->
                        test.added() > 0 && movedUp.contains(common.baseNames().get(test.name())))
                .map(TestChange::name)
                .toList();
        return risen.isEmpty() ? Map.of() : ownCaches(tests.sum(risen), runs);
    }

    /** The same for the tests of some evidence. */
    Map<String, Double> ownCaches(Evidence some, RunPair runs) {
        Map<String, Double> parts = new HashMap<>();
        some.functions().filter(key -> !movedUp.isEmpty()).forEach(key -> {
            double rise = some.after(Cost.self(key)) - some.newest(Cost.self(key));
            if (Math.abs(weight(runs.head(), key) - weight(runs.base(), key)) < SLACK * rise) {
                parts.put(key, rise / some.after(Cost.self(key)));
            }
        });
        return parts;
    }

    private static double weight(CallRelations run, String key) {
        FunctionWeight function = run.function(key);
        return function == null ? 0 : (double) function.weight() / run.work();
    }

    /** The tests that changed enough to count, even without what may have moved. It adds a note of the others. */
    List<TestChange> notMoved(TestEvidence each, List<String> notes) {
        Map<Boolean, List<TestChange>> moved = changes.stream()
                .filter(it -> Math.abs(it.added()) >= each.least(it))
                .collect(Collectors.partitioningBy(it -> Math.abs(it.added()) - moved(it) < each.least(it)));
        List<String> risen = requireNonNull(moved.get(true)).stream()
                .filter(it -> it.added() > 0)
                .map(it -> TestChange.withoutPackage(it.name()))
                .toList();
        if (!risen.isEmpty()) {
            notes.add(Words.count(risen.size(), "test costs", "tests cost") + " more, such as " + risen.get(0)
                    + ", but no more than may be the first use of a library, since the tests ran in another order.");
        }
        return requireNonNull(moved.get(false));
    }

    /** How much of a test's rise, or of its fall, may have come from or gone to another place. */
    private double moved(TestChange test) {
        return test.added() < 0
                ? Math.max(0, -more(test))
                : Math.max(counted * takenOn(test), Math.min(saved, takenOn(test)));
    }

    /** How much the tests that both ran may have taken over from a set-up, or from a test that is left out. */
    double takenOver() {
        return changes.stream()
                .mapToDouble(test -> Math.max(0, Math.min(test.added(), counted * takenOn(test))))
                .sum();
    }
}
