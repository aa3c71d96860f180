package dev.tripcount.web;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A chart and its table, from the same data. frontend/js/charts draws it.
 *
 * @param columns the table's headings: the first for a mark's label, the rest for its cells
 * @param legend what each tone means
 * @param bands ranges of the x axis to shade
 */
public record Chart(
        String id,
        Kind kind,
        String title,
        String caption,
        String xTitle,
        String yTitle,
        boolean logarithmic,
        List<String> columns,
        List<Mark> marks,
        Map<Tone, String> legend,
        List<Band> bands,
        List<Divider> dividers) {

    /** Each kind says what a mark's values are. */
    public enum Kind {
        /** A length, which may be negative. */
        BARS,
        /** A height. */
        COLUMNS,
        /** x and y. */
        SCATTER,

        /** The segments' shares, in percent. */
        STACKED,
        /** A value and, where it has one, the low and high edges of its band. The chart's bands are levels on y. */
        LINE
    }

    public enum Tone {
        MAIN,
        MUTED,
        GOOD,
        WARN,
        BAD
    }

    /** One bar or point, and one row of the table. */
    public record Mark(
            String label,
            List<Number> values,
            Tone tone,
            @Nullable String link,
            List<String> cells) {

        @JsonProperty
        public String shortLabel() {
            return Show.name(label);
        }
    }

    public record Band(double from, double to, String label) {}

    /** An upright line on a {@link Kind#LINE} chart, just before the mark at a position. */
    public record Divider(int before, String label) {}

    public static Builder of(String id, Kind kind, String title) {
        return new Builder(id, kind, title);
    }

    /** Only the tones that some mark has. */
    public List<Map.Entry<Tone, String>> usedLegend() {
        return legend.entrySet().stream()
                .filter(entry -> marks.stream().anyMatch(mark -> mark.tone() == entry.getKey()))
                .toList();
    }

    public static final class Builder {
        private final String id;
        private final Kind kind;
        private final String title;
        private final List<Mark> marks = new ArrayList<>();
        private final Map<Tone, String> legend = new EnumMap<>(Tone.class);
        private final List<Band> bands = new ArrayList<>();
        private final List<Divider> dividers = new ArrayList<>();
        private List<String> columns = List.of();
        private String caption = "";
        private String xTitle = "";
        private String yTitle = "";
        private boolean logarithmic;

        private Builder(String id, Kind kind, String title) {
            this.id = id;
            this.kind = kind;
            this.title = title;
        }

        public Builder caption(String text) {
            caption = text;
            return this;
        }

        public Builder axes(String x, String y) {
            xTitle = x;
            yTitle = y;
            return this;
        }

        public Builder logarithmic(boolean on) {
            logarithmic = on;
            return this;
        }

        public Builder columns(String... headings) {
            columns = List.of(headings);
            return this;
        }

        public Builder legend(Tone tone, String meaning) {
            legend.put(tone, meaning);
            return this;
        }

        public Builder band(double from, double to, String label) {
            bands.add(new Band(from, to, label));
            return this;
        }

        /** Stands before the next mark. */
        public void divider(String label) {
            dividers.add(new Divider(marks.size(), label));
        }

        public void mark(
                String label, List<? extends Number> values, Tone tone, @Nullable String link, String... cells) {
            marks.add(new Mark(label, List.copyOf(values), tone, link, List.of(cells)));
        }

        public Chart build() {
            return new Chart(
                    id,
                    kind,
                    title,
                    caption,
                    xTitle,
                    yTitle,
                    logarithmic,
                    columns,
                    List.copyOf(marks),
                    legend,
                    bands,
                    dividers);
        }
    }
}
