package dev.tripcount.rule;

import dev.tripcount.diff.Changes;
import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.diff.Matches;
import dev.tripcount.diff.ShapeChange;
import dev.tripcount.diff.SiteDiff;
import dev.tripcount.diff.Slowdowns;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.location.Locations;
import dev.tripcount.profile.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the advisories between the baseline's newest run and the head, heaviest first. */
final class Advisories {
    private static final long LEAST_RUNS = 100;
    private static final double DOUBLED = 2;
    private static final int MOST_LISTED = 50;

    /** Far above the usual limit, since a mute may exclude any failing advisory from the verdict. */
    private static final int MOST_FAILING = 5_000;

    private static final double LEAST_SHARE_OF_LONGEST = 0.01;
    private static final double FLIP_DISTANCE = 0.2;

    private record Weighed(long weight, Supplier<Advisory> advisory) {}

    private final CallRelations head;
    private final List<Weighed> found;

    private Advisories(CallRelations head, SiteDiff sites) {
        Slowdowns slowdowns = new Slowdowns(sites, LEAST_RUNS, DOUBLED, FLIP_DISTANCE);
        this.head = head;
        this.found = weighed(Advisory.Kind.LOOP, "The loop ", slowdowns.loops())
                .plus(weighed(Advisory.Kind.BRANCH, "The branch ", slowdowns.branches()))
                .plus(weighed(Advisory.Kind.INDIRECT_CALL, "The call site ", slowdowns.indirectCalls()))
                .plus(weighed(Advisory.Kind.HINT, "", slowdowns.lostHints()))
                .plus(Changes.of(
                        head.profile().measure().totalsAreCycles()
                                ? times(sites.functionMatches().pairs())
                                : List.of()))
                .largestFirst(Weighed::weight);
    }

    /** Those that fail the check come first. */
    static List<Advisory> listed(RunPair runs, RegressionRules rules, List<String> notes) {
        if (!runs.linked()) {
            if (!rules.failingAdvisories().isEmpty()) {
                notes.add(
                        "Loops, branches and call sites were not compared, since the two commits ran different tests.");
            }
            return List.of();
        }
        Advisories all = new Advisories(runs.head(), runs.sites());
        Stream<Advisory> failing = rules.failingAdvisories().isEmpty()
                ? Stream.empty()
                : all.heaviestFirst().filter(rules::fails).limit(MOST_FAILING);
        List<Advisory> listed = Stream.concat(
                        failing,
                        all.heaviestFirst().filter(it -> !rules.fails(it)).limit(MOST_LISTED))
                .toList();
        if (all.found.size() > listed.size()) {
            notes.add("Only the heaviest " + listed.size() + " of " + Words.count(all.found.size())
                    + " advisories are listed.");
        }
        return listed;
    }

    private Stream<Advisory> heaviestFirst() {
        return found.stream().map(weighed -> weighed.advisory().get());
    }

    private Changes<Weighed> weighed(Advisory.Kind kind, String subject, Changes<ShapeChange> changes) {
        return changes.map(change -> new Weighed(change.weight(), () -> {
            FunctionCounts owner = head.profile().functionOrOwner(change.location());

            return new Advisory(
                    kind,
                    change.location(),
                    owner == null ? null : owner.key(),
                    subject(subject, change) + Describer.place(head.profile(), change.location()) + " "
                            + change.message() + ".");
        }));
    }

    /** A hint may be about a function, a loop or a call site. */
    private String subject(String given, ShapeChange change) {
        Location location = new Locations(head.profile()).at(change.location());
        if (!given.isEmpty() || location.kind() == Location.Kind.FUNCTION || location.line() == 0) {
            return given;
        }
        return location.kind() == Location.Kind.LOOP ? "The loop " : "The call site ";
    }

    /** Times vary widely between identical runs, but mostly in step, so they are divided by the median ratio. */
    private List<Weighed> times(Changes<Matches.Pair<FunctionWeight>> pairs) {
        long longest =
                pairs.stream().mapToLong(pair -> pair.head().totalCost()).max().orElse(0);
        List<Matches.Pair<FunctionWeight>> timed = pairs.stream()
                .filter(pair -> pair.base().totalCost() > 0
                        && (double) pair.head().totalCost() > LEAST_SHARE_OF_LONGEST * (double) longest)
                .toList();
        if (timed.isEmpty()) {
            return List.of();
        }
        double median =
                Levels.median(timed.stream().mapToDouble(Advisories::ratio).toArray());
        Map<String, Matches.Pair<FunctionWeight>> doubled = timed.stream()
                .filter(pair -> ratio(pair) >= DOUBLED * median
                        && Math.min(pair.base().calls(), pair.head().calls()) >= LEAST_RUNS)
                .collect(Collectors.toMap(
                        pair -> pair.head().key(), pair -> pair, (first, second) -> first, TreeMap::new));
        List<Weighed> innermostDoubled = new ArrayList<>();
        doubled.forEach((key, pair) -> {
            // Report only the innermost function. Requiring the callee to take no more time also breaks call cycles.
            boolean innermost = head.callees(key).keySet().stream()
                    .map(doubled::get)
                    .noneMatch(callee -> callee != null
                            && callee.head().totalCost() <= pair.head().totalCost());
            if (innermost) {
                innermostDoubled.add(new Weighed(pair.head().calls(), () -> time(pair, median)));
            }
        });
        return innermostDoubled;
    }

    private static double ratio(Matches.Pair<FunctionWeight> pair) {
        return (double) pair.head().totalCost() / (double) pair.base().totalCost();
    }

    private static Advisory time(Matches.Pair<FunctionWeight> pair, double median) {
        FunctionWeight now = pair.head();
        return new Advisory(
                Advisory.Kind.TIME,
                now.functionKey(),
                now.functionKey(),
                Describer.name(now.name()) + " took "
                        + Words.number(ratio(pair) / median) + " times as long, next to the other functions: "
                        + Words.count(pair.base().totalCost()) + " → " + Words.count(now.totalCost())
                        + " cycles with callees.");
    }
}
