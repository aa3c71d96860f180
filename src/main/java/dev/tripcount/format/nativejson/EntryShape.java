package dev.tripcount.format.nativejson;

import dev.tripcount.format.JsonInput;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.text.Words;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of one kind of entry. It reads them, and counts the entries whose derived fields are wrong. */
final class EntryShape<T extends Keyed<T>> {
    private static final double TOLERANCE = 1e-6;
    private static final int OTHER = -1;

    private record Field(String name, JsonInput.Name matcher, int slot) {}

    /** The fields of the entry before. A writer keeps to one order, so these are the likely next names. */
    private final Field[] usualOrder = new Field[24];

    private final Section section;
    /** The counts' names, and then the derived fields'. */
    private final Map<String, Integer> slots = new HashMap<>();

    private final List<Derived.Field<T>> derived;

    private final long[] counts;
    private final @Nullable Object[] claims;
    private long disagreeing;
    private String firstDisagreeing = "";

    EntryShape(Section section, List<Derived.Field<T>> derived, String... countNames) {
        this.section = section;
        this.derived = derived;
        Stream.concat(Stream.of(countNames), derived.stream().map(Derived.Field::name))
                .forEach(name -> slots.put(name, slots.size()));
        this.counts = new long[countNames.length];
        this.claims = new Object[derived.size()];
        Arrays.fill(usualOrder, field(countNames[0]));
    }

    /** Reads an entry, which is not null, and gives its counts in the order of their names. The array is reused by the next call. */
    long[] read(JsonInput json, Consumer<String> otherField) {
        Arrays.fill(counts, 0);
        Arrays.fill(claims, null);
        json.object();
        for (int position = 0; ; position = Math.min(position + 1, usualOrder.length - 1)) {
            String name = json.nextField(usualOrder[position].matcher());
            if (name == null) {
                return counts;
            }
            if (!name.equals(usualOrder[position].name())) {
                usualOrder[position] = field(name);
            }
            int slot = usualOrder[position].slot();
            if (slot == OTHER) {
                otherField.accept(name);
            } else if (slot < counts.length) {
                counts[slot] = json.count();
            } else {
                claims[slot - counts.length] = json.scalar();
            }
        }
    }

    private Field field(String name) {
        return new Field(name, new JsonInput.Name(name), slots.getOrDefault(name, OTHER));
    }

    /** Holds the derived fields just read against the entry that was made from the counts. */
    T checked(T entry) {
        for (int i = 0; i < claims.length; i++) {
            Object claim = claims[i];
            if (claim != null && !agrees(claim, derived.get(i).value().apply(entry))) {
                if (disagreeing++ == 0) {
                    firstDisagreeing = entry.key();
                }
                break;
            }
        }
        return entry;
    }

    private static boolean agrees(Object claim, @Nullable Object truth) {
        if (claim instanceof Double claimed && truth instanceof Double actual) {
            return Math.abs(claimed - actual) <= TOLERANCE * Math.max(1, actual);
        }
        return claim.equals(truth);
    }

    void report(ReadContext context) {
        if (disagreeing > 0) {
            context.warn("In " + section.counted(disagreeing) + ", such as " + Words.quoted(firstDisagreeing)
                    + ", the file's derived fields disagreed with its counts. They were worked out afresh.");
        }
    }
}
