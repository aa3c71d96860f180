package dev.tripcount.format;

import static dev.tripcount.profile.Counts.known;

import dev.tripcount.profile.Branch;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.analysis.Positions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The arms that a format lists for one place, summed by name, and made into two-way branches. */
public final class BranchArms {
    private record Arm(long count, boolean exceptional, boolean fallsThrough) {}

    private final Map<String, Arm> arms = new LinkedHashMap<>();

    public void add(String name, long count, boolean exceptional, boolean fallsThrough, ReadContext context) {
        if (!arms.containsKey(name)) {
            context.detail(name);
        }
        arms.merge(
                name,
                new Arm(count, exceptional, fallsThrough),
                (old, added) -> new Arm(Counts.add(old.count(), count), exceptional, fallsThrough));
    }

    /** One arm makes no branch. */
    public boolean isAlone() {
        return arms.size() == 1;
    }

    /**
     * Branches that never ran, or that have a count left out, are not given.
     *
     * @param oneBranch whether all the arms are known to leave one block; otherwise they are paired in order
     */
    public List<Branch> branches(String place, boolean oneBranch, ReadContext context) {
        List<Arm> conditions = withoutCalls();
        List<Branch> branches = new ArrayList<>();
        if (conditions.size() > 2 && (oneBranch || conditions.size() % 2 == 1)) {
            multiway(place, conditions).ifPresent(branches::add);
        } else {
            for (int i = 0; i + 1 < conditions.size(); i += 2) {
                boolean swap = conditions.get(i).fallsThrough()
                        && !conditions.get(i + 1).fallsThrough();
                branches.add(new Branch(
                        place + (conditions.size() == 2 ? "" : "." + i / 2),
                        conditions.get(swap ? i + 1 : i).count(),
                        conditions.get(swap ? i : i + 1).count()));
            }
        }
        branches.removeIf(branch -> branch.weight() <= 0);
        branches.forEach(branch -> context.entry(branch.location()));
        return branches;
    }

    /** An exception's arm and the normal one beside it describe a call, not a condition. */
    private List<Arm> withoutCalls() {
        List<Arm> kept = new ArrayList<>();
        boolean afterNormal = false;
        for (Arm arm : arms.values()) {
            if (!arm.exceptional()) {
                kept.add(arm);
            } else if (afterNormal) {
                kept.remove(kept.size() - 1);
            }
            afterNormal = !arm.exceptional();
        }
        return kept;
    }

    /** Its busiest arm against the rest. The location names that arm, so that a merge never adds two different ones. */
    private static Optional<Branch> multiway(String place, List<Arm> arms) {
        long[] counts = arms.stream().mapToLong(Arm::count).toArray();
        long total = Arrays.stream(counts).reduce(0, Counts::add);
        int busiest = Positions.largestFirst(counts)[0];
        return known(total)
                ? Optional.of(new Branch(
                        place + ".arm" + (busiest + 1) + "of" + counts.length,
                        counts[busiest],
                        total - counts[busiest]))
                : Optional.empty();
    }
}
