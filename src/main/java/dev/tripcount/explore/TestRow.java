package dev.tripcount.explore;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Counts;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.RowTable;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param heaviestFunction null if it did no work */
public record TestRow(
        String name,
        long weight,
        @Nullable Double share,
        @Nullable String heaviestFunction) {
    public static Listing<TestRow> list(Analysis analysis, ListQuery query) {
        List<TestRow> rows = analysis.profile().tests().stream()
                .map(test -> new TestRow(
                        test.key(),
                        test.total(),
                        Counts.ratio(test.total(), analysis.ranking().total()),
                        test.heaviestFunction()))
                .sorted(Comparator.comparingLong(row -> -row.weight()))
                .toList();
        return RowTable.of(TestRow.class, rows, TestRow::name).list(query);
    }
}
