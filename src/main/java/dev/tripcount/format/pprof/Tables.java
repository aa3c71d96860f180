package dev.tripcount.format.pprof;

import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.analysis.Footprint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Everything in a profile but its samples. Ids are not positions, and strings are positions in the string table. */
final class Tables {
    static final String ANONYMOUS = "(anonymous)";

    /** Where a function's variant is kept, after its five usual fields. */
    private static final int VARIANT = 6;

    private static final int OBJECT = 7;

    private static final long ABSENT = -1;

    record ValueType(String type, String unit) {}

    record Line(Symbol function, int line) {}

    private static final class Location {
        final List<long[]> lines = new ArrayList<>(1);
        long id;
        long mapping;
        long address;
    }

    private final ReadContext context;
    private final List<String> strings = new ArrayList<>();
    private final List<long[]> sampleTypes = new ArrayList<>();
    private final Map<Long, long[]> mappings = new HashMap<>();
    private final Map<Long, long[]> functions = new HashMap<>();
    private final Map<Long, Location> locations = new HashMap<>();
    private final List<Long> comments = new ArrayList<>();
    private final Map<String, Symbol> goFunctions = new HashMap<>();
    private long[] periodType = new long[3];
    private long period;
    private long defaultType;
    private long dropFrames;
    private long keepFrames;

    Tables(ReadContext context) {
        this.context = context;
    }

    void field(int number, Message in) throws IOException {
        context.use(number == 2 ? 0 : Footprint.ENTRY);
        switch (number) {
            case 1 -> sampleTypes.add(in.numbers(2));
            case 3 -> index(mappings, in.numbers(5));
            case 4 -> location(in);
            case 5 -> index(functions, function(in));
            case 6 -> strings.add(context.detail(in.string()));
            case 7 -> dropFrames = in.number();
            case 8 -> keepFrames = in.number();
            case 11 -> periodType = in.numbers(2);
            case 12 -> period = in.number();
            case 13 ->
                in.repeated(comment -> {
                    context.use(Footprint.DETAIL);
                    comments.add(comment);
                });
            case 14 -> defaultType = in.number();
            default -> in.skip();
        }
    }

    private static void index(Map<Long, long[]> table, long[] fields) {
        table.put(fields[1], fields);
    }

    private static long[] function(Message message) throws IOException {
        long[] fields = new long[OBJECT + 1];
        fields[VARIANT] = ABSENT;
        message.nested((number, in) -> {
            if (number < VARIANT) {
                fields[number] = in.number();
            } else if (number == Extensions.VARIANT_FIELD) {
                fields[VARIANT] = in.number();
            } else if (number == Extensions.OBJECT_FIELD) {
                fields[OBJECT] = in.number();
            } else {
                in.skip();
            }
        });
        return fields;
    }

    private void location(Message message) throws IOException {
        Location location = new Location();
        message.nested((number, in) -> {
            switch (number) {
                case 1 -> location.id = in.number();
                case 2 -> location.mapping = in.number();
                case 3 -> location.address = in.number();
                case 4 -> {
                    context.use(Footprint.DETAIL);
                    location.lines.add(in.numbers(2));
                }
                default -> in.skip();
            }
        });
        locations.put(location.id, location);
    }

    List<ValueType> sampleTypes() {
        if (strings.isEmpty()) {
            throw new ProfileException(
                    "This is a pprof profile, but truncated: it ends before its string table. Write or copy it again.");
        }
        if (!strings.get(0).isEmpty() || sampleTypes.isEmpty()) {
            throw broken(sampleTypes.isEmpty() ? "it has no sample type" : "its first string is not empty");
        }
        return sampleTypes.stream().map(this::valueType).toList();
    }

    private ValueType valueType(long[] fields) {
        return new ValueType(string(fields[1]), string(fields[2]));
    }

    String defaultType() {
        return string(defaultType);
    }

    /** How much of a value each sample stands for; 0 if the profile does not say. */
    long periodOf(ValueType type) {
        return valueType(periodType).equals(type) ? period : 0;
    }

    List<String> comments() {
        return comments.stream()
                .filter(index -> index >= 0 && index < strings.size())
                .map(this::string)
                .toList();
    }

    FrameFilter frameFilter() {
        return new FrameFilter(string(dropFrames), string(keepFrames));
    }

    /** A location's frames, from the outermost; each after the first was inlined. */
    List<Line> lines(long id) {
        Location location = resolve(locations, "location", id);
        List<Line> lines = new ArrayList<>();
        for (long[] line : location.lines) {
            lines.add(line(symbol(resolve(functions, "function", line[1])), Symbol.plausibleLine(line[2])));
        }
        Collections.reverse(lines);
        return lines.isEmpty() ? List.of(new Line(unsymbolised(location), 0)) : lines;
    }

    /**
     * A merge by pprof holds a function once for each line that it has started on. In Go those can only be builds of one
     * function, so its lines are counted from the first start, as in a merge here.
     */
    private Line line(Symbol function, int line) {
        String file = function.file();
        if (function.line() == 0 || file == null || !file.endsWith(".go")) {
            return new Line(function, line);
        }
        Symbol first = goFunctions.computeIfAbsent(function.key(), key -> function);
        return new Line(first, first.sameOffsetAs(function, line));
    }

    private Symbol symbol(long[] function) {
        String name = string(function[2]);
        String raw = string(function[3]).isEmpty() ? name : string(function[3]);
        Symbol symbol =
                Symbol.inFile(raw.isEmpty() ? ANONYMOUS : raw, string(function[4]), Symbol.plausibleLine(function[5]));
        if (function[OBJECT] > 0) {
            symbol = new Symbol(
                    symbol.rawName(), symbol.name(), symbol.file(), string(function[OBJECT]), symbol.line(), null);
        }
        if (function[VARIANT] == ABSENT && symbol.rawName().equals(ANONYMOUS) && symbol.line() > 0) {
            return symbol.withVariant(String.valueOf(symbol.line()));
        }
        if (function[VARIANT] > 0) {
            symbol = symbol.withVariant(string(function[VARIANT]));
        }
        return name.isEmpty() ? symbol : symbol.readableAs(name);
    }

    private Symbol unsymbolised(Location location) {
        if (location.mapping == 0) {
            return Symbol.named("0x" + Long.toHexString(location.address));
        }
        long[] mapping = resolve(mappings, "mapping", location.mapping);
        String file = string(mapping[5]);
        return Symbol.named(file.substring(file.lastIndexOf('/') + 1) + "+0x"
                + Long.toHexString(location.address - mapping[2] + mapping[4]));
    }

    String string(long index) {
        if (index < 0 || index >= strings.size()) {
            throw broken("it uses string " + index + ", but has only " + strings.size() + ", so it may be truncated");
        }
        return strings.get((int) index);
    }

    private static <T> T resolve(Map<Long, T> table, String kind, long id) {
        T found = table.get(id);
        if (found == null) {
            throw broken("it uses " + kind + " " + id + ", which it does not define");
        }
        return found;
    }

    static ProfileException broken(String fault) {
        return new ProfileException("This is a pprof profile, but broken: " + fault + ". Write or copy it again.");
    }
}
