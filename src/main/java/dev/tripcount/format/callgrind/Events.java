package dev.tripcount.format.callgrind;

import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.SamplePeriod;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/** Reads a line's cost in each of a file's events. Each part of a file names its own, and those that all have are its metrics. */
final class Events {
    private static final int NONE = -1;

    private final Columns columns;
    private final ReadContext context;
    private final Set<String> shared = new HashSet<>();

    /** The first part's, by whose positions costs are kept. */
    private List<String> names = List.of();

    private List<SamplePeriod> periods = List.of();
    private int[] positionOfColumn = {};
    private long[] costs = {0};
    private int chosen;
    private int chosenColumn;
    private int instructionsColumn = NONE;
    private long instructions;

    Events(Columns columns, ReadContext context) {
        this.columns = columns;
        this.context = context;
    }

    /** For the line {@code events:}. */
    void name(List<String> events) {
        List<Metric> metrics = events.stream().map(Event::metric).toList();
        String metric = context.chooseMetric(metrics, names.isEmpty() ? events.get(0) : names.get(chosen));
        if (names.isEmpty()) {
            names = context.keptMetrics(metrics, metric).stream()
                    .map(Metric::name)
                    .toList();
            periods = names.stream().map(name -> new SamplePeriod()).toList();
            costs = new long[names.size()];
            chosen = names.indexOf(metric);
            shared.addAll(names);
        }
        if (shared.retainAll(events)) {
            context.skip("Metrics that only some parts of the file have.");
        }
        positionOfColumn = new int[events.size()];
        Arrays.fill(positionOfColumn, NONE);
        shared.forEach(name -> positionOfColumn[events.indexOf(name)] = names.indexOf(name));
        chosenColumn = events.indexOf(metric);
        instructionsColumn = events.indexOf("Ir");
    }

    int size() {
        return names.size();
    }

    int chosen() {
        return chosen;
    }

    int chosenColumn() {
        return chosenColumn;
    }

    boolean countsInstructions() {
        return instructionsColumn != NONE;
    }

    /** How often the instruction of the last line ran. */
    long instructions() {
        return instructions;
    }

    /** Moves to a line's position. The array is used again for the next line. */
    long[] costs(String line) {
        columns.read(line);
        Arrays.fill(costs, 0);
        instructions = 0;
        for (int column = 0; column < positionOfColumn.length && columns.hasMore(); column++) {
            int position = positionOfColumn[column];
            context.about(position == NONE ? "an event that is not kept" : names.get(position));
            long cost = columns.cost(0);
            instructions = column == instructionsColumn ? cost : instructions;
            if (position != NONE) {
                costs[position] = cost;
            }
        }
        context.about(null);
        return costs;
    }

    /** The same for a function's own costs, of which an unknown one adds nothing. */
    long[] ownCosts(String line) {
        long[] own = costs(line);
        for (int i = 0; i < periods.size(); i++) {
            own[i] = Math.max(own[i], 0);
            periods.get(i).add(own[i]);
        }
        return own;
    }

    /** @param profile gives the file in an event, whose costs are at a position */
    Reading reading(BiFunction<Event, Integer, Profile> profile) {
        return context.reading(
                names.stream().filter(shared::contains).map(Event::metric).toList(),
                names.get(chosen),
                name -> profile.apply(Event.of(name, periods.get(names.indexOf(name))), names.indexOf(name)));
    }
}
