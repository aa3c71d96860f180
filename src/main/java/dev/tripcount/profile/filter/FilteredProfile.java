package dev.tripcount.profile.filter;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.CallCost;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.TestCosts;
import dev.tripcount.profile.location.ProjectCode;
import dev.tripcount.profile.stacks.StackBuilder;
import dev.tripcount.profile.stacks.StackCosts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the profile that a filter shows: functions or groups, and stacks if there are any. Its branches and loops are left out. */
public final class FilteredProfile {
    private static final Symbol HIDDEN = Symbol.named("(hidden)");

    /** What the agent joins into one frame belongs to no group but its caller's. */
    private final Analysis analysis;

    private final Profile profile;
    private final Filter filter;
    private final boolean[] own;

    /** For each function, what it is shown as. */
    private final Symbol[] shown;

    private FilteredProfile(Analysis analysis, Filter filter) {
        this.analysis = analysis;
        this.profile = analysis.profile();
        this.filter = filter;
        this.own = new boolean[profile.functions().size()];
        this.shown = new Symbol[own.length];
        ProjectCode code = new ProjectCode(profile, filter.ownCode());
        Map<String, Symbol> groups = new HashMap<>();
        for (int i = 0; i < own.length; i++) {
            Symbol symbol = profile.functions().get(i).symbol();
            own[i] = code.has(symbol);
            shown[i] = filter.group() == Grouping.FUNCTION
                    ? symbol
                    : groups.computeIfAbsent(filter.group().group(symbol, profile.measure(), own[i]), Symbol::named);
        }
    }

    /** @param own the keys of its functions or groups that hold some of the project's code */
    public record Result(Profile profile, Set<String> own) {}

    public static Result of(Analysis analysis, Filter filter) {
        FilteredProfile filtered = new FilteredProfile(analysis, filter);
        Profile profile = analysis.profile();
        return new Result(
                profile.stacks().size() > 0 && profile.measure().unit() != null
                        ? filtered.withStacks()
                        : filtered.withCalls(),
                IntStream.range(0, filtered.own.length)
                        .filter(i -> filtered.own[i])
                        .mapToObj(filtered::key)
                        .collect(Collectors.toSet()));
    }

    private String key(int function) {
        return filter.group() == Grouping.FUNCTION
                ? profile.functions().get(function).key()
                : shown[function].key();
    }

    private Profile withStacks() {
        Stacks stacks = stacks();
        Set<String> used = new HashSet<>();
        IntStream.of(stacks.frameIds())
                .distinct()
                .forEach(frame -> used.add(stacks.frames().get(frame).function()));
        List<FunctionCounts> summed = Keyed.summed(Stream.concat(
                        IntStream.range(0, shown.length)
                                .filter(i -> !filter.movesWork() || used.contains(key(i)))
                                .mapToObj(i -> new FunctionCounts(
                                        key(i),
                                        shown[i],
                                        UNKNOWN,
                                        Math.max(0, analysis.ranking().weight(i)),
                                        0,
                                        Tally.EMPTY)),
                        Stream.of(new FunctionCounts(HIDDEN, UNKNOWN, 0, 0, Tally.EMPTY))
                                .filter(hidden -> used.contains(hidden.key())))
                .toList());
        List<FunctionCounts> costed = StackCosts.of(stacks, summed);
        // The agent's stacks leave out small calls, which its functions' own costs hold.
        List<FunctionCounts> functions = filter.movesWork()
                ? costed
                : IntStream.range(0, costed.size())
                        .mapToObj(i -> summed.get(i)
                                .withTotalCost(Math.max(
                                        costed.get(i).totalCost(), summed.get(i).selfCost())))
                        .toList();
        return profile(functions, stacks, List.of(), Set.of(Section.FUNCTIONS, Section.STACKS));
    }

    private Stacks stacks() {
        Stacks stacks = profile.stacks();
        int[] functions = stacks.functionsOfFrames(profile.functions());
        BitSet hidden = fitting(function -> filter.hides(function)
                || (filter.group() != Grouping.FUNCTION && function.name().equals(TestCosts.SMALL_CALLS)));
        long[] weights = focusedWeights(functions);
        long[] totals = new Stacks(stacks.frames(), stacks.parents(), stacks.frameIds(), weights).totals();
        StackBuilder tree = new StackBuilder(bytes -> {});
        int[] frames = new int[shown.length];
        Arrays.fill(frames, -1);
        int[] nodes = new int[stacks.size()];
        BitSet underOwn = new BitSet();
        for (int node = 0; node < nodes.length; node++) {
            if (totals[node] > 0) {
                int parent = stacks.parents()[node];
                int function = functions[stacks.frameIds()[node]];
                boolean called = parent != Stacks.ROOT && underOwn.get(parent);
                underOwn.set(node, called || (own[function] && !hidden.get(function)));
                nodes[node] = parent == Stacks.ROOT ? parent : nodes[parent];
                if (!hidden.get(function) && !(filter.fold() && called && !own[function])) {
                    frames[function] = frames[function] < 0
                            ? tree.frame(new Stacks.Frame(key(function), 0, false))
                            : frames[function];
                    boolean sameGroup = filter.group() != Grouping.FUNCTION
                            && nodes[node] != Stacks.ROOT
                            && tree.frameOf(nodes[node]) == frames[function];
                    nodes[node] = sameGroup ? nodes[node] : tree.child(nodes[node], frames[function]);
                }
                if (weights[node] > 0) {
                    tree.add(
                            nodes[node] == Stacks.ROOT
                                    ? tree.child(Stacks.ROOT, tree.frame(new Stacks.Frame(HIDDEN.key(), 0, false)))
                                    : nodes[node],
                            weights[node]);
                }
            }
        }
        return tree.build();
    }

    private long[] focusedWeights(int[] functions) {
        Stacks stacks = profile.stacks();
        BitSet focused = fitting(filter::focuses);
        BitSet inside = new BitSet();
        long[] weights = new long[stacks.size()];
        for (int node = 0; node < weights.length; node++) {
            int parent = stacks.parents()[node];
            inside.set(
                    node,
                    focused.get(functions[stacks.frameIds()[node]]) || (parent != Stacks.ROOT && inside.get(parent)));
            weights[node] = inside.get(node) ? stacks.weights()[node] : 0;
        }
        return weights;
    }

    private BitSet fitting(Predicate<Symbol> test) {
        return IntStream.range(0, shown.length)
                .filter(i -> test.test(profile.functions().get(i).symbol()))
                .collect(BitSet::new, BitSet::set, BitSet::or);
    }

    /** Without stacks, no cost can be moved to a caller, so the patterns only pick functions. */
    private Profile withCalls() {
        BitSet kept = fitting(function -> filter.focuses(function) && !filter.hides(function));
        if (filter.group() == Grouping.FUNCTION) {
            return profile(
                    kept.stream()
                            .mapToObj(i -> {
                                FunctionCounts function = profile.functions()
                                        .get(i)
                                        .withSelfCost(analysis.ranking().weight(i));
                                return profile.measure().totalsAreCycles() ? function.withTotalCost(UNKNOWN) : function;
                            })
                            .toList(),
                    Stacks.NONE,
                    profile.callCosts(),
                    Set.of(Section.FUNCTIONS));
        }
        Map<String, Long> weights = new HashMap<>();
        Map<String, List<Tally.Item>> callers = new HashMap<>();
        kept.stream().forEach(i -> {
            weights.merge(key(i), analysis.ranking().weight(i), Counts::addKnown);
            analysis.callGraph().into(i).stream()
                    .filter(edge -> !key(edge.caller()).equals(key(i)))
                    .forEach(edge -> callers.computeIfAbsent(key(i), group -> new ArrayList<>())
                            .add(new Tally.Item(key(edge.caller()) + ":call", edge.calls())));
        });
        // A group's calls are those from outside it. Its total is unknown, since a call may come back to it.
        return profile(
                weights.entrySet().stream()
                        .map(group -> {
                            Tally sites = new Tally(callers.getOrDefault(group.getKey(), List.of()));
                            return new FunctionCounts(
                                    Symbol.named(group.getKey()),
                                    sites.items().isEmpty() ? UNKNOWN : sites.total(),
                                    group.getValue(),
                                    UNKNOWN,
                                    sites);
                        })
                        .toList(),
                Stacks.NONE,
                List.of(),
                Set.of(Section.FUNCTIONS));
    }

    private Profile profile(
            List<FunctionCounts> functions, Stacks stacks, List<CallCost> edges, Set<Section> recorded) {
        Measure whole = profile.measure();
        Measure measure = new Measure(
                whole.format(), Metric.of(whole).name(), whole.weightUnit(), whole.accuracy(), whole.samplingRate());
        return Profile.with(Header.of(measure, UNKNOWN, recorded), functions)
                .stacks(stacks)
                .callCosts(edges)
                .build();
    }
}
