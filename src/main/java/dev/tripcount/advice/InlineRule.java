package dev.tripcount.advice;

import static dev.tripcount.profile.Counts.known;
import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.text.Words;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds functions that do little more work per call than the call itself costs. */
final class InlineRule {
    /** Above this, a copy in each caller costs more in code size than the call costs in time. */
    static final double MOST_OPERATIONS = 30;

    /** For an interpreter, inlining is done by hand, so only the busiest sites count. */
    private static final int MOST_SITES_BY_HAND = 3;

    private static final double MOST_FAST_PATH_BYTECODES = 100;

    private final CostModel model;
    private final RuntimeFacts facts;

    private final DirectCalls directCalls;

    InlineRule(CostModel model, RuntimeFacts facts, DirectCalls directCalls) {
        this.directCalls = directCalls;
        this.model = model;
        this.facts = facts;
    }

    /** @param least the saving, in operations, below which a function is skipped */
    Stream<Advice> advice(double least) {
        if (model.platform == Platform.SOURCE_COUNTS) {
            return Stream.empty();
        }
        return model.profile.functions().stream()
                .filter(function -> function.calls() >= Advisor.LEAST_EVENTS
                        && (double) function.calls() * model.platform.call >= least)
                .flatMap(function -> advise(function).stream());
    }

    private Optional<Advice> advise(FunctionCounts function) {
        Platform platform = model.platform;
        double size = model.operations(function) / (double) function.calls();
        boolean small = platform == Platform.HOTSPOT
                ? facts.largeMethods().containsKey(function.key()) && size <= MOST_FAST_PATH_BYTECODES
                : size <= MOST_OPERATIONS;
        if (!small
                || !known(function.callSites().total())
                || function.callSites().items().stream()
                        .anyMatch(site -> function.equals(model.profile.owner(site.key())))) {
            return Optional.empty();
        }
        List<Tally.Item> sites = function.callSites().largestFirst().stream()
                .filter(site -> directCalls.isDirect(site, function))
                .limit(platform == Platform.INTERPRETER ? MOST_SITES_BY_HAND : Long.MAX_VALUE)
                .toList();
        long calls = function.callSites().items().isEmpty()
                ? function.calls()
                : Math.min(function.calls(), new Tally(sites).total());
        if (calls < Advisor.LEAST_EVENTS) {
            return Optional.empty();
        }
        boolean inCounts = platform == Platform.MACHINE_CODE;
        // For a tiny function, only the caller's half of the call overhead is left to save.
        double overhead = inCounts ? Math.min(platform.call, 2 + size / 2) : platform.call;
        double share = overhead / (inCounts ? size + overhead / 2 : size + overhead);
        return Optional.of(new Advice(
                Advice.Kind.INLINE,
                model.locations.start(function),
                overhead * (double) calls,
                inCounts,
                reason(function, size),
                action(function, sites),
                List.of(
                        new Advice.Bar("the call, estimated", share, true),
                        new Advice.Bar("its work", 1 - share, false)),
                sites.stream()
                        .map(site -> model.profile.owner(site.key()))
                        .filter(Objects::nonNull)
                        .map(FunctionCounts::key)
                        .collect(Collectors.toSet())));
    }

    private String reason(FunctionCounts function, double size) {
        String calls = Words.count(function.calls(), "call");
        return model.platform == Platform.HOTSPOT
                ? "Its " + calls + " run " + model.words(size) + " each, but at "
                        + Words.count(requireNonNull(facts.largeMethods().get(function.key())))
                        + " bytes it is past the 325 that HotSpot inlines."
                : "Its " + calls + " run only " + model.words(size) + " each.";
    }

    private String action(FunctionCounts function, List<Tally.Item> sites) {
        String file = function.symbol().file();
        if (model.platform == Platform.MACHINE_CODE
                && file != null
                && !sites.isEmpty()
                && sites.stream()
                        .map(site -> model.profile.owner(site.key()))
                        .allMatch(caller ->
                                caller != null && file.equals(caller.symbol().file()))) {
            return "Its callers can see it, yet it was not inlined. Move its rare cases into a function of their own, or mark it to be inlined always.";
        }
        return switch (model.platform) {
            case HOTSPOT ->
                "Move the cases that seldom run into a method of their own, so that the JIT can inline the rest.";
            case INTERPRETER ->
                "Write its common case out " + (sites.isEmpty() ? "where it is called most" : "in " + callers(sites))
                        + ".";
            default ->
                "Let the compiler inline it: define it, or its common case, where "
                        + (sites.isEmpty() ? "its callers" : callers(sites)) + " can see it, or link with LTO.";
        };
    }

    private String callers(List<Tally.Item> sites) {
        List<String> names = sites.stream()
                .map(site -> {
                    FunctionCounts caller = model.profile.owner(site.key());
                    return Advisor.name(caller == null ? site.key() : caller.name());
                })
                .distinct()
                .toList();
        return names.size() > MOST_SITES_BY_HAND
                ? names.get(0) + " and " + Words.count(names.size() - 1, "other caller")
                : String.join(" and ", names);
    }
}
