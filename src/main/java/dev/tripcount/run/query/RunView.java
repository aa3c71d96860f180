package dev.tripcount.run.query;

import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Block;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.CallGraph;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Hints;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.analysis.Summary;
import dev.tripcount.profile.location.Locations;
import dev.tripcount.profile.location.ProjectCode;
import dev.tripcount.profile.text.Words;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Problem;
import dev.tripcount.web.RowTable;
import dev.tripcount.web.ShortAddress;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** A run's analysis, with its summary, hints and lists, each worked out when first asked for. */
public final class RunView {
    private static final int MOST_KEYS_NAMED = 5;

    private record OwnCode(List<String> patterns, BitSet functions) {}

    private final Analysis analysis;
    private final Supplier<Summary> summary;
    private final Supplier<Hints> hints;
    private final Supplier<Stacks> paths;
    private final Supplier<Comparison.Side> side;
    private final RowTable<FunctionRow> functions;
    private final SiteTable<Branch, BranchRow> branches;
    private final SiteTable<Loop, LoopRow> loops;
    private final SiteTable<Block, BlockRow> blocks;
    private final SiteTable<IndirectCall, IndirectCallRow> indirectCalls;

    private final Map<Class<?>, Object> digests = new ConcurrentHashMap<>();

    private volatile @Nullable OwnCode ownCode;

    public RunView(Analysis analysis) {
        this(analysis, () -> FunctionWeight.of(analysis));
    }

    RunView(Analysis analysis, Supplier<List<FunctionWeight>> weights) {
        Profile profile = analysis.profile();
        Thresholds rules = analysis.thresholds();
        this.analysis = analysis;
        summary = SingletonSupplier.of(() -> Summary.of(analysis));
        hints = SingletonSupplier.of(() -> Hints.of(analysis));
        paths = SingletonSupplier.of(() -> profile.stacks().byFunction());
        side = SingletonSupplier.of(() -> new Comparison.Side(analysis, weights.get(), 1));
        functions = new RowTable<>(
                FunctionRow.class,
                profile.functions().size(),
                index -> FunctionRow.of(analysis, index),
                () -> analysis.ranking().heaviestFirst().toArray(),
                (index, needle) -> named(profile.functions().get(index), needle));
        branches = new SiteTable<>(
                BranchRow.class, profile, profile.branches(), (site, place) -> BranchRow.of(site, place, rules));
        loops = new SiteTable<>(
                LoopRow.class, profile, profile.loops(), (site, place) -> LoopRow.of(site, place, rules));
        blocks = new SiteTable<>(
                BlockRow.class, profile, profile.blocks(), (site, place) -> BlockRow.of(site, place, rules));
        indirectCalls = new SiteTable<>(
                IndirectCallRow.class,
                profile,
                profile.indirectCalls(),
                (site, place) -> IndirectCallRow.of(site, place, analysis));
    }

    /** Whether either of a function's names holds a lower-case search text. */
    public static boolean named(FunctionCounts function, String needle) {
        String raw = function.symbol().rawName();
        return ListQuery.contains(function.name(), needle)
                || (!raw.equals(function.name()) && ListQuery.contains(raw, needle));
    }

    public Analysis analysis() {
        return analysis;
    }

    public Profile profile() {
        return analysis.profile();
    }

    public Locations locations() {
        return new Locations(profile());
    }

    /** A small digest of the whole run, such as a histogram's bins, which is worked out once for each type. */
    public <T> T digest(Class<T> type, Function<Analysis, T> compute) {
        return type.cast(digests.computeIfAbsent(type, key -> compute.apply(analysis)));
    }

    public BitSet ownCode(List<String> patterns) {
        OwnCode known = ownCode;
        if (known != null && known.patterns().equals(patterns)) {
            return known.functions();
        }
        ProjectCode code = new ProjectCode(profile(), patterns);
        return setOwnCode(patterns, function -> code.has(function.symbol()));
    }

    BitSet setOwnCode(List<String> patterns, Predicate<FunctionCounts> own) {
        List<FunctionCounts> all = profile().functions();
        BitSet functions = IntStream.range(0, all.size())
                .filter(i -> own.test(all.get(i)))
                .collect(BitSet::new, BitSet::set, BitSet::or);
        ownCode = new OwnCode(patterns, functions);
        return functions;
    }

    public Summary summary() {
        return summary.get();
    }

    public Hints hints() {
        return hints.get();
    }

    public Comparison.Side side(double work) {
        return side.get().withWork(work);
    }

    /** What one of its functions goes by in weights, findings and mutes. */
    public String key(FunctionCounts function) {
        return side.get().key(function);
    }

    public RowTable<FunctionRow> functions() {
        return functions;
    }

    public SiteTable<Branch, BranchRow> branches() {
        return branches;
    }

    public SiteTable<Loop, LoopRow> loops() {
        return loops;
    }

    public SiteTable<Block, BlockRow> blocks() {
        return blocks;
    }

    public SiteTable<IndirectCall, IndirectCallRow> indirectCalls() {
        return indirectCalls;
    }

    public boolean hasFunction(String keyOrName) {
        return profile().functions().stream()
                .anyMatch(function -> List.of(
                                function.key(),
                                ShortAddress.of(function.key()),
                                function.name(),
                                function.symbol().rawName())
                        .contains(keyOrName));
    }

    /** The position of the function with a key, or with a name that no other has. */
    public int functionIndex(String keyOrName) {
        List<FunctionCounts> all = profile().functions();
        int byKey =
                Keyed.indexOf(all, ShortAddress.resolve(keyOrName, all.stream().map(FunctionCounts::key)));
        if (byKey >= 0) {
            return byKey;
        }
        int[] named = IntStream.range(0, all.size())
                .filter(i -> all.get(i).name().equals(keyOrName)
                        || all.get(i).symbol().rawName().equals(keyOrName))
                .toArray();
        if (named.length == 0) {
            throw Problem.notFound(
                    "This run has no function " + Words.quoted(keyOrName) + ". Search its functions for the key.");
        }
        if (named.length > 1) {
            throw Problem.badRequest(
                    named.length + " functions are named " + Words.quoted(keyOrName) + ". Give a key, such as: "
                            + Arrays.stream(named)
                                    .limit(MOST_KEYS_NAMED)
                                    .mapToObj(i -> all.get(i).key())
                                    .collect(Collectors.joining(", ")));
        }
        return named[0];
    }

    /** The location of a loop, a branch or an indirect call site, by itself or by its short address. */
    public String location(String address) {
        return ShortAddress.resolve(
                address,
                Stream.of(profile().loops(), profile().branches(), profile().indirectCalls())
                        .flatMap(List::stream)
                        .map(site -> site.key()));
    }

    public FunctionCounts counts(String keyOrName) {
        return profile().functions().get(functionIndex(keyOrName));
    }

    public FunctionRow function(int index) {
        return FunctionRow.of(analysis, index);
    }

    public Listing<CallSiteRow> callSites(int function, ListQuery query) {
        FunctionCounts callee = profile().functions().get(function);
        List<CallSiteRow> rows = callee.callSites().largestFirst().stream()
                .map(site -> CallSiteRow.of(site, locations().of(site), callee))
                .toList();
        return RowTable.of(CallSiteRow.class, rows, row -> profile().readable(row.location()))
                .list(query);
    }

    /** The stacks, with one node for each path of functions. */
    public Stacks paths() {
        return paths.get();
    }

    public Listing<NeighbourRow> callers(int function, ListQuery query) {
        return NeighbourRow.list(profile(), analysis.callGraph().into(function), CallGraph.Edge::caller, query);
    }

    public Listing<NeighbourRow> callees(int function, ListQuery query) {
        return NeighbourRow.list(profile(), analysis.callGraph().outOf(function), CallGraph.Edge::callee, query);
    }
}
