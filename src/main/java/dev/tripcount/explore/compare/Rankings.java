package dev.tripcount.explore.compare;

import dev.tripcount.diff.Basis;
import dev.tripcount.diff.Changes;
import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.FunctionChange;
import dev.tripcount.diff.FunctionDiff;
import dev.tripcount.diff.ShapeChange;
import dev.tripcount.diff.SiteDiff;
import dev.tripcount.web.ListQuery;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.util.function.SingletonSupplier;

/** What changed between two runs, sorted by size. Each part is computed once, on first use. */
final class Rankings {
    enum ShapeList {
        BRANCHES,
        LOOPS,
        INDIRECT_CALLS,
        HINTS,
        UNMATCHED
    }

    private final Comparison comparison;
    private final Supplier<SiteDiff> shapes;
    private final Supplier<Long> sitesLeftOut;
    private final Map<Basis, FunctionDiff.Totals> totals = new ConcurrentHashMap<>();
    private final Map<Basis, List<FunctionChange>> functions = new ConcurrentHashMap<>();
    private final Map<Basis, Map<FunctionChange.Kind, Long>> counts = new ConcurrentHashMap<>();
    private final Map<ShapeList, List<ShapeChange>> shapeChanges = new ConcurrentHashMap<>();

    Rankings(Comparison comparison) {
        this.comparison = comparison;
        this.shapes = SingletonSupplier.of(() -> new SiteDiff(comparison));
        this.sitesLeftOut = SingletonSupplier.of(() -> shapes.get().leftOut());
    }

    SiteDiff sites() {
        return shapes.get();
    }

    Comparison comparison() {
        return comparison;
    }

    FunctionDiff.Totals totals(Basis by) {
        return totals.computeIfAbsent(by, basis -> comparison.by(basis).totals());
    }

    long sitesLeftOut() {
        return sitesLeftOut.get();
    }

    List<FunctionChange> functions(Basis by) {
        return functions.computeIfAbsent(
                by, basis -> comparison.functions(basis).largestFirst(FunctionChange::magnitude));
    }

    long count(Basis by, FunctionChange.Kind kind) {
        return counts.computeIfAbsent(
                        by,
                        basis -> comparison.functions(basis).stream()
                                .collect(Collectors.groupingBy(FunctionChange::change, Collectors.counting())))
                .getOrDefault(kind, 0L);
    }

    /** The changes whose location contains a lower-case text. Search results are not cached. */
    List<ShapeChange> shapes(ShapeList list, String needle) {
        Changes<ShapeChange> all = switch (list) {
            case BRANCHES -> shapes.get().branches();
            case LOOPS -> shapes.get().loops();
            case INDIRECT_CALLS -> shapes.get().indirectCalls();
            case HINTS -> shapes.get().hints();
            case UNMATCHED -> shapes.get().unmatched();
        };
        return needle.isEmpty()
                ? shapeChanges.computeIfAbsent(list, key -> all.largestFirst(ShapeChange::weight))
                : all.where(change -> ListQuery.contains(change.location(), needle))
                        .largestFirst(ShapeChange::weight);
    }
}
