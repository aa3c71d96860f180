package dev.tripcount.run.query;

import static dev.tripcount.profile.Counts.orNull;

import dev.tripcount.profile.CallGraph;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Profile;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.RowTable;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A caller or a callee of some function.
 *
 * @param totalCost of the callee and its own callees, under the caller
 */
public record NeighbourRow(
        String key,
        String name,
        @Nullable Long callCount,
        @Nullable Long totalCost) {
    static Listing<NeighbourRow> list(
            Profile profile, List<CallGraph.Edge> edges, ToIntFunction<CallGraph.Edge> end, ListQuery query) {
        List<NeighbourRow> rows = edges.stream()
                .sorted(Comparator.comparingLong(CallGraph.Edge::cost)
                        .thenComparingLong(CallGraph.Edge::calls)
                        .reversed())
                .map(edge -> {
                    FunctionCounts function = profile.functions().get(end.applyAsInt(edge));
                    return new NeighbourRow(function.key(), function.name(), orNull(edge.calls()), orNull(edge.cost()));
                })
                .toList();
        return RowTable.of(NeighbourRow.class, rows, NeighbourRow::name).list(query);
    }
}
