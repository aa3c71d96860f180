package dev.tripcount.advice;

import static dev.tripcount.profile.Counts.known;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds call sites where a test for the usual target would let that target be inlined. */
final class DevirtualizeRule {
    private static final double LEAST_TOP_SHARE = 0.5;

    /** HotSpot's TypeProfileMajorReceiverPercent: HotSpot already guards a receiver this common. */
    private static final double MAJOR_RECEIVER = 0.9;

    private static final int LEAST_RECEIVERS = 3;

    private static final double GUARD = 2;
    private static final int NAMED = 3;

    private final CostModel model;

    DevirtualizeRule(CostModel model) {
        this.model = model;
    }

    Stream<Advice> advice(double least) {
        List<IndirectCall> sites = model.profile.indirectCalls().stream()
                .filter(site -> site.totalCalls() >= Advisor.LEAST_EVENTS
                        && (double) site.totalCalls() * (model.platform.call + model.platform.dispatch) >= least)
                .filter(site -> known(site.targets().total()) && site.targets().total() <= site.totalCalls())
                .filter(site -> model.profile.owner(site.location()) != null)
                .toList();
        Map<String, List<String>> methods = model.platform == Platform.HOTSPOT ? methodsCalled(sites) : Map.of();
        return sites.stream().flatMap(site -> advise(site, isOverridden(site, methods)).stream());
    }

    /** By call site, the names and parameters of the methods that it calls, without their classes. */
    private Map<String, List<String>> methodsCalled(List<IndirectCall> sites) {
        Map<String, List<String>> methods = new HashMap<>();
        sites.forEach(site -> model.callSiteKeys(site).forEach(key -> methods.put(key, new ArrayList<>())));
        for (FunctionCounts function : model.profile.functions()) {
            String key = function.key();
            function.callSites().items().stream()
                    .map(site -> methods.get(site.key()))
                    .filter(Objects::nonNull)
                    .forEach(called -> called.add(key.substring(key.lastIndexOf('.', key.indexOf('(')) + 1)));
        }
        return methods;
    }

    /** A JVM's targets are classes. If they all share one method, it is already called directly. */
    private boolean isOverridden(IndirectCall site, Map<String, List<String>> methods) {
        return model.callSiteKeys(site).stream()
                .map(key -> methods.getOrDefault(key, List.of()))
                .anyMatch(called -> Set.copyOf(called).size() < called.size());
    }

    private Optional<Advice> advise(IndirectCall site, boolean overridden) {
        Tally.Item top = site.targets().top();
        double share = requireNonNullElse(site.topShare(), 0.0);
        if (top == null || share < LEAST_TOP_SHARE) {
            return Optional.empty();
        }
        int targets = site.targets().items().size();
        boolean pays = switch (model.platform) {
            case HOTSPOT ->
                targets >= LEAST_RECEIVERS
                        && share < MAJOR_RECEIVER
                        && overridden
                        && !top.key().contains("$$Lambda");
            case MACHINE_CODE, SOURCE_COUNTS -> isSmall(top);
            // Interpreting the test costs as much as the call did.
            case INTERPRETER -> false;
        };
        if (!pays) {
            return Optional.empty();
        }
        double saved = (double) top.count() * (model.platform.call + model.platform.dispatch)
                - (double) site.totalCalls() * GUARD;
        String target = Advisor.name(model.profile.targetName(top.key()));
        String reason =
                Words.percent(share) + " of this site's " + Words.count(site.totalCalls(), "call") + " go to " + target
                        + (model.platform == Platform.HOTSPOT
                                ? ", but with " + targets + " receivers HotSpot inlines none."
                                : ", which is small enough to inline.");
        String action = model.platform == Platform.HOTSPOT
                ? "Test for that class with instanceof first, and call its method on the cast value. That runs more bytecodes in less time, so expect a finding to accept."
                : "Test for that target first, and write out its common case here, or call it by name where the compiler can inline it."
                        + " A PGO build with LTO does this by itself.";
        return Optional.of(new Advice(
                Advice.Kind.DEVIRTUALIZE,
                model.locations.at(Location.Kind.CALL, site.location()),
                saved,
                false,
                reason,
                action,
                evidence(site),
                Set.of(top.key())));
    }

    /** If the target's total calls are unknown, this site's calls are a lower bound. */
    private boolean isSmall(Tally.Item target) {
        FunctionCounts function = model.profile.function(target.key());
        return function != null
                && model.operations(function) / (double) Math.max(function.calls(), target.count())
                        <= InlineRule.MOST_OPERATIONS;
    }

    private List<Advice.Bar> evidence(IndirectCall site) {
        List<Advice.Bar> bars = new ArrayList<>();
        long rest = site.totalCalls();
        for (Tally.Item target :
                site.targets().largestFirst().stream().limit(NAMED).toList()) {
            bars.add(new Advice.Bar(
                    Advisor.name(model.profile.targetName(target.key())),
                    (double) target.count() / (double) site.totalCalls(),
                    bars.isEmpty()));
            rest -= target.count();
        }
        if (rest > 0) {
            bars.add(new Advice.Bar("others", (double) rest / (double) site.totalCalls(), false));
        }
        return bars;
    }
}
