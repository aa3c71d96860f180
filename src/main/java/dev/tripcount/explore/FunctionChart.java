package dev.tripcount.explore;

import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.text.Scale;
import dev.tripcount.run.query.FunctionRow;
import dev.tripcount.run.query.RunView;
import dev.tripcount.web.Chart;
import dev.tripcount.web.Links;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Show;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** The functions with the most calls, or the most cost. */
final class FunctionChart {
    public enum Quantity {
        CALLS("Calls", "call_count", FunctionRow::callCount),
        COST("Own cost", "weight", FunctionRow::weight),
        TOTAL("With callees", "total_cost", FunctionRow::totalCost);

        private final String title;
        private final String field;

        @SuppressWarnings("ImmutableEnumChecker")
        private final Function<FunctionRow, @Nullable Long> value;

        Quantity(String title, String field, Function<FunctionRow, @Nullable Long> value) {
            this.title = title;
            this.field = field;
            this.value = value;
        }

        public String title() {
            return title;
        }

        static List<Quantity> available(Analysis analysis) {
            boolean totals = analysis.profile().functions().stream().anyMatch(function -> function.totalCost() > 0);
            return Arrays.stream(values())
                    .filter(it -> (it != CALLS || analysis.hasCallCounts()) && (it != TOTAL || totals))
                    .toList();
        }

        static Quantity usual(Analysis analysis) {
            return analysis.hasCallCounts() ? CALLS : COST;
        }

        private String unit(Measure measure) {
            return switch (this) {
                case CALLS -> "calls";
                case COST -> measure.unitInWords();
                case TOTAL -> measure.totalUnit();
            };
        }
    }

    private FunctionChart() {}

    static Chart of(String runId, RunView view, Quantity quantity, boolean logarithmic, int bars) {
        String unit = quantity.unit(view.profile().measure());
        List<FunctionRow> rows =
                view.functions().list(new ListQuery(0, bars, null, quantity.field, "desc")).items().stream()
                        .filter(row -> quantity.value.apply(row) != null)
                        .toList();
        String title = switch (quantity) {
            case CALLS -> "Call counts";
            case COST -> "Own cost";
            case TOTAL -> "Cost with callees";
        };
        Scale scale = Scale.of(unit, rows.isEmpty() ? 0 : (double) requireNonNull(quantity.value.apply(rows.get(0))));
        Chart.Builder chart = Chart.of("functions", Chart.Kind.BARS, title)
                .caption("The top " + rows.size() + " of "
                        + Section.FUNCTIONS.counted(view.profile().functions().size()) + ".")
                .axes(scale.unit(), "")
                .logarithmic(logarithmic)
                .columns("Function", StringUtils.capitalize(Show.quantity(unit)), "Share of the weight")
                .legend(Chart.Tone.MAIN, "In the hot set")
                .legend(Chart.Tone.MUTED, "Outside the hot set");
        for (FunctionRow row : rows) {
            long value = requireNonNull(quantity.value.apply(row));
            chart.mark(
                    row.name(),
                    List.<Number>of(Scale.adapts(unit) ? (Number) scale.apply(value) : (Number) value),
                    row.inHotSet() ? Chart.Tone.MAIN : Chart.Tone.MUTED,
                    Links.function(runId, row.key()),
                    Show.cost(value, unit),
                    Show.percent(row.share()));
        }
        return chart.build();
    }
}
