package dev.tripcount.profile;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static dev.tripcount.profile.Counts.known;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Works out a profile's sections from a compiler's counter records: a function's self cost is the sum of its counters,
 * and they are its blocks. The profile's metric is the compiler's flags, joined with plus signs.
 */
public final class CounterProfiles {
    private static final Pattern FILE_PREFIX =
            Pattern.compile("([^;]+);(.+)|([^\\[]*?\\.[\\w+-]+|<unknown>|<stdin>):(?!:)(.+)");

    private CounterProfiles() {}

    /** Splits the file off a static function's name: {@code file;name}, or {@code file:name} from a front end. */
    public static Symbol symbol(String name) {
        Matcher parts = FILE_PREFIX.matcher(name);
        if ((name.indexOf(';') < 0 && name.indexOf(':') < 0) || !parts.matches()) {
            return Symbol.named(name);
        }
        return parts.group(1) == null
                ? Symbol.inFile(parts.group(4), parts.group(3), 0)
                : Symbol.inFile(parts.group(2), parts.group(1), 0);
    }

    public static List<String> flags(Measure measure) {
        return List.of(String.valueOf(measure.metric()).split("\\+"));
    }

    public static Profile of(Header header, Collection<CounterRecord> unsorted) {
        List<CounterRecord> records = Keyed.summed(unsorted);
        List<String> flags = flags(header.measure());
        // Otherwise the first counter sits on whichever edge was cheapest to count.
        boolean firstIsCalls =
                (flags.contains("fe") || flags.contains("entry_first")) && !flags.contains("single_byte_coverage");
        List<Symbol> symbols = Symbol.withTiesBroken(
                records, record -> symbol(record.name()), record -> Long.toUnsignedString(record.hash()));
        Map<String, String> keys = new HashMap<>();
        IntStream.range(0, records.size())
                .forEach(i ->
                        keys.putIfAbsent(records.get(i).name(), symbols.get(i).key()));
        List<FunctionCounts> functions = new ArrayList<>();
        List<Block> blocks = new ArrayList<>();
        List<IndirectCall> sites = new ArrayList<>();
        for (int i = 0; i < records.size(); i++) {
            long[] counters = records.get(i).counters();
            FunctionCounts function = new FunctionCounts(
                    symbols.get(i),
                    firstIsCalls && counters.length > 0 ? counters[0] : UNKNOWN,
                    Arrays.stream(counters).reduce(UNKNOWN, Counts::addKnown),
                    UNKNOWN,
                    Tally.EMPTY);
            functions.add(function);
            for (int counter = 0; counter < counters.length; counter++) {
                blocks.add(new Block(function.key() + ":counter" + counter, counters[counter], UNKNOWN, UNKNOWN));
            }
            List<Tally> targets = records.get(i).values().get(CounterRecord.TARGETS);
            for (int site = 0; site < targets.size(); site++) {
                Tally keyed = new Tally(targets.get(site).items().stream()
                        .filter(target -> known(target.count()))
                        .map(target -> new Tally.Item(keys.getOrDefault(target.key(), target.key()), target.count()))
                        .toList());
                if (!keyed.items().isEmpty()) {
                    sites.add(new IndirectCall(function.key() + ":site" + site, keyed.total(), keyed));
                }
            }
        }
        return new Profile(header, functions, List.of(), List.of(), blocks, sites, Stacks.NONE, List.of(), records);
    }
}
