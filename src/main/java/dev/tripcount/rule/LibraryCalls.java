package dev.tripcount.rule;

import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.profile.CallCost;
import dev.tripcount.profile.Callee;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.location.Locations;
import dev.tripcount.profile.text.Scale;
import dev.tripcount.profile.text.Words;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the calls of the JDK and libraries, or the SQL statements, that explain a function's rise. They are matched by
 * name, since lines move.
 */
final class LibraryCalls {
    private static final int MOST = 3;

    /** As a fraction of the function's rise, or of the call's. */
    private static final double LEAST_SHARE = 0.1;

    /** A function's calls of one name. */
    private record Calls(List<CallCost> rows, double work) {
        double cost() {
            return rows.stream().mapToDouble(CallCost::cost).sum() / work;
        }

        double costIn(String library) {
            return new Calls(
                            rows.stream()
                                    .filter(row -> detail(row).equals(library))
                                    .toList(),
                            work)
                    .cost();
        }

        CallCost heaviest() {
            return Collections.max(rows, Comparator.comparingLong(CallCost::cost));
        }
    }

    private record Rise(String name, Calls before, Calls after) {
        double added() {
            return after.cost() - before.cost();
        }

        double addedIn(String library) {
            return after.costIn(library) - before.costIn(library);
        }
    }

    private LibraryCalls() {}

    static List<Explanation> explain(CallRelations base, CallRelations head, String key) {
        FunctionWeight was = base.function(key);
        FunctionWeight now = head.function(key);
        Map<String, List<CallCost>> before = byName(base, was);
        double rise = (now == null ? 0 : (double) now.weight() / head.work())
                - (was == null ? 0 : (double) was.weight() / base.work());
        return byName(head, now).entrySet().stream()
                .map(calls -> new Rise(
                        calls.getKey(),
                        new Calls(before.getOrDefault(calls.getKey(), List.of()), base.work()),
                        new Calls(calls.getValue(), head.work())))
                .filter(call -> call.added() > Math.max(0, rise) * LEAST_SHARE)
                .sorted(Comparator.comparingDouble(Rise::added).reversed())
                .limit(MOST)
                .map(call -> explanation(
                        call,
                        head.profile(),
                        base.isPartial() && call.before().rows().isEmpty()))
                .toList();
    }

    private static Explanation explanation(Rise call, Profile head, boolean unknownBefore) {
        String site = call.after().heaviest().caller();
        Location place = new Locations(head).at(Location.Kind.CALL, site);
        String called = place.line() == 0 ? "" : ", called " + place.where();
        if (Quantity.of(head.measure()) == Quantity.STATEMENTS) {
            String loop = detail(call.after().heaviest());
            double times = call.after().cost();
            return new Explanation(
                    Explanation.Kind.STATEMENT,
                    call.name(),
                    "It runs " + call.name() + " " + Words.number(times) + (times == 1 ? " time" : " times")
                            + (unknownBefore
                                    ? ""
                                    : ", was " + Words.number(call.before().cost()))
                            + (loop.isEmpty()
                                    ? (place.line() == 0 ? "" : ", within the call " + place.where())
                                    : ", in the loop at " + loop)
                            + ".");
        }
        return new Explanation(
                Explanation.Kind.LIBRARY_CALL,
                site,
                "More is spent in " + call.name() + called + ": "
                        + (unknownBefore
                                ? "now " + Words.number(call.after().cost()) + " "
                                        + head.measure().unitInWords()
                                : Scale.change(
                                        call.before().cost(),
                                        call.after().cost(),
                                        head.measure().unitInWords()))
                        + "." + libraries(call));
    }

    /** Empty if the rise is all the runtime's. */
    private static String libraries(Rise call) {
        String named = call.after().rows().stream()
                .map(LibraryCalls::detail)
                .distinct()
                .filter(library -> !library.isEmpty() && call.addedIn(library) > call.added() * LEAST_SHARE / 2)
                .sorted(Comparator.comparingDouble(library -> -call.addedIn(library)))
                .limit(MOST)
                .map(library -> library + " (" + Words.percent(call.addedIn(library) / call.added()) + ")")
                .collect(Collectors.joining(", "));
        return named.isEmpty() ? "" : " The rise went to " + named + ".";
    }

    private static String detail(CallCost call) {
        return Callee.of(call.callee()).detail();
    }

    private static Map<String, List<CallCost>> byName(CallRelations run, @Nullable FunctionWeight function) {
        if (function == null || !run.profile().measure().format().equals(Measure.NATIVE)) {
            return Map.of();
        }
        List<CallCost> all = run.profile().callCosts();
        return all
                .subList(
                        Keyed.firstNotBefore(all, function.functionKey() + ":"),
                        Keyed.firstNotBefore(all, function.functionKey() + ";"))
                .stream()
                .filter(call -> run.profile().function(call.caller()) == null)
                .collect(Collectors.groupingBy(
                        call -> Callee.of(call.callee()).name(), TreeMap::new, Collectors.toList()));
    }
}
