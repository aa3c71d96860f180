package dev.tripcount.format.pstats;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.format.Bytes;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * One entry of the file, which maps (file, line, name) to two counts, two times and the callers.
 *
 * @param outermost the calls that were not recursive; from the sampler, the samples in the line itself
 * @param all from the sampler, the samples with the line on their stack
 */
record Statistics(Symbol symbol, long outermost, long all, long ownTime, long totalTime, List<Caller> callers) {

    /** @param time unknown unless cProfile wrote the file */
    record Caller(Symbol symbol, long count, long time) {}

    private static final List<String> SAMPLER_MARK = List.of("__sampled__");
    private static final String BUILT_IN = "~";

    /** Returns whether Python's sampler wrote the file. */
    static boolean read(Bytes in, ReadContext context, Consumer<Statistics> each) {
        List<Object> items =
                as(Marshal.Dictionary.class, new Marshal(in, context).value()).items();
        if (in.remaining() > 0) {
            throw in.broken("other data follows its end");
        }
        for (int i = 0; i < items.size(); i += 2) {
            if (!items.get(i).equals(SAMPLER_MARK)) {
                List<?> values = tuple(items.get(i + 1), 5);
                each.accept(new Statistics(
                        symbol(items.get(i)),
                        count(values.get(0), context),
                        count(values.get(1), context),
                        nanoseconds(values.get(2), context),
                        nanoseconds(values.get(3), context),
                        callers(as(Marshal.Dictionary.class, values.get(4)).items(), context)));
            }
        }
        return items.contains(SAMPLER_MARK);
    }

    private static List<Caller> callers(List<Object> items, ReadContext context) {
        List<Caller> callers = new ArrayList<>();
        for (int i = 0; i < items.size(); i += 2) {
            Object value = items.get(i + 1);
            List<?> edge = value instanceof Long ? null : tuple(value, 4);
            callers.add(new Caller(
                    symbol(items.get(i)),
                    count(edge == null ? value : edge.get(0), context),
                    edge == null ? UNKNOWN : nanoseconds(edge.get(3), context)));
        }
        return callers;
    }

    private static Symbol symbol(Object key) {
        List<?> parts = tuple(key, 3);
        String file = as(String.class, parts.get(0));
        String name = as(String.class, parts.get(2));
        // A built-in function's description may hold its type's address, which differs from run to run.
        return file.equals(BUILT_IN)
                ? Symbol.named(name.replaceFirst(" at 0x\\p{XDigit}+", ""))
                : Symbol.inFile(name, file, Symbol.plausibleLine(as(Long.class, parts.get(1))));
    }

    private static long count(Object value, ReadContext context) {
        long count = as(Long.class, value);
        return count < 0 ? context.leaveOut(count + " calls") : count;
    }

    private static long nanoseconds(Object value, ReadContext context) {
        double nanoseconds = as(Number.class, value).doubleValue() * 1e9;
        return nanoseconds > -1 && nanoseconds < 0x1p62
                ? Math.max(0, Math.round(nanoseconds))
                : context.leaveOut(value + " seconds");
    }

    private static List<?> tuple(Object value, int size) {
        List<?> items = as(List.class, value);
        if (items.size() != size) {
            throw notStatistics();
        }
        return items;
    }

    private static <T> T as(Class<T> type, Object value) {
        if (!type.isInstance(value)) {
            throw notStatistics();
        }
        return type.cast(value);
    }

    private static ProfileException notStatistics() {
        return new ProfileException(
                "This is a dictionary that Python has marshalled, but not one of cProfile's. Write the file with: python -m cProfile -o profile.prof app.py");
    }
}
