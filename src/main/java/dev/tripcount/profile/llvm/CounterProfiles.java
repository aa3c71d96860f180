package dev.tripcount.profile.llvm;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static dev.tripcount.profile.Counts.known;

import dev.tripcount.profile.Block;
import dev.tripcount.profile.CounterRecord;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Works out a profile's sections from a compiler's counter records: a function's self cost is the sum of its counters,
 * and they are its blocks. The profile's metric is the compiler's flags, joined with plus signs.
 */
public final class CounterProfiles {
    private static final Set<String> NAMELESS_FILES = Set.of("<unknown>", "<stdin>");

    private CounterProfiles() {}

    /** Splits the file off a static function's name: {@code file;name}, or {@code file:name} from a front end. */
    public static Symbol symbol(String name) {
        int split = name.indexOf(';');
        if (split <= 0 || split == name.length() - 1) {
            split = colonAfterFile(name);
        }
        return split <= 0 || split == name.length() - 1
                ? Symbol.named(name)
                : Symbol.inFile(name.substring(split + 1), name.substring(0, split), 0);
    }

    /** −1 if there is none. It comes before any bracket, since an Objective-C method's name has colons too. */
    private static int colonAfterFile(String name) {
        int end = name.indexOf('[') < 0 ? name.length() : name.indexOf('[');
        for (int colon = name.indexOf(':'); colon >= 0 && colon < end; colon = name.indexOf(':', colon + 1)) {
            if (!name.startsWith(":", colon + 1) && isFileUpTo(name, colon)) {
                return colon;
            }
        }
        return -1;
    }

    private static boolean isFileUpTo(String name, int end) {
        int at = end - 1;
        while (at >= 0 && (Character.isLetterOrDigit(name.charAt(at)) || "_+-".indexOf(name.charAt(at)) >= 0)) {
            at--;
        }
        boolean extension = at < end - 1 && name.startsWith(".", at);
        return extension || NAMELESS_FILES.stream().anyMatch(file -> file.length() == end && name.startsWith(file));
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
        List<Symbol> symbols = symbols(records);
        List<FunctionCounts> functions = new ArrayList<>();
        for (int i = 0; i < records.size(); i++) {
            long[] counters = records.get(i).counters();
            long sum = UNKNOWN;
            for (long counter : counters) {
                sum = Counts.addKnown(sum, counter);
            }
            functions.add(new FunctionCounts(
                    symbols.get(i),
                    firstIsCalls && counters.length > 0 ? counters[0] : UNKNOWN,
                    sum,
                    UNKNOWN,
                    Tally.EMPTY));
        }
        List<String> keys = functions.stream().map(FunctionCounts::key).toList();
        return Profile.with(header, functions)
                .blocks(blocks(records, keys))
                .indirectCalls(sites(records, keys))
                .producerRecords(CounterRecords.of(records))
                .build();
    }

    private static List<Symbol> symbols(List<CounterRecord> records) {
        return Symbol.withTiesBroken(
                records, record -> symbol(record.name()), record -> Long.toUnsignedString(record.hash()));
    }

    /** The blocks of a profile with these records, which therefore need not be stored. */
    public static List<Block> blocks(List<CounterRecord> sorted) {
        return blocks(sorted, symbols(sorted).stream().map(Symbol::key).toList());
    }

    /** Naming and sorting them is dearer than all the rest of an import, and most runs' blocks are never looked at. */
    private static List<Block> blocks(List<CounterRecord> records, List<String> keys) {
        Map<String, Integer> sizes = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            sizes.merge(keys.get(i), records.get(i).counters().length, Math::max);
        }
        return Keyed.deferred(
                sizes.values().stream().mapToInt(Integer::intValue).sum(), () -> {
                    List<Block> blocks = new ArrayList<>();
                    for (int i = 0; i < keys.size(); i++) {
                        long[] counters = records.get(i).counters();
                        for (int counter = 0; counter < counters.length; counter++) {
                            blocks.add(
                                    new Block(keys.get(i) + ":counter" + counter, counters[counter], UNKNOWN, UNKNOWN));
                        }
                    }
                    return blocks;
                });
    }

    /** That of the first record with the name; the name itself if there is none. */
    private static String keyOf(String name, List<CounterRecord> records, List<String> keys) {
        int at = Keyed.firstNotBefore(records, name + "\n");
        return at < records.size() && records.get(at).name().equals(name) ? keys.get(at) : name;
    }

    private static List<IndirectCall> sites(List<CounterRecord> records, List<String> keys) {
        List<IndirectCall> sites = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            List<Tally> targets = records.get(i).values().get(CounterRecord.TARGETS);
            for (int site = 0; site < targets.size(); site++) {
                Tally keyed = new Tally(targets.get(site).items().stream()
                        .filter(target -> known(target.count()))
                        .map(target -> new Tally.Item(keyOf(target.key(), records, keys), target.count()))
                        .toList());
                if (!keyed.items().isEmpty()) {
                    sites.add(new IndirectCall(keys.get(i) + ":site" + site, keyed.total(), keyed));
                }
            }
        }
        return sites;
    }
}
