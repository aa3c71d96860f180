package dev.tripcount.format.llvmtext;

import dev.tripcount.format.Lines;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.CounterRecord;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.llvm.UnnamedTargets;
import dev.tripcount.profile.text.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;

final class LlvmTextReader {
    static final Set<String> FLAGS = Set.of(
            ":fe",
            ":ir",
            ":csir",
            ":entry_first",
            ":not_entry_first",
            ":single_byte_coverage",
            ":instrument_loop_entries",
            ":temporal_prof_traces");

    private final Lines lines;
    private final ReadContext context;

    LlvmTextReader(Lines lines, ReadContext context) {
        this.lines = lines;
        this.context = context;
    }

    Profile read() throws IOException {
        Set<String> flags = flags();
        List<CounterRecord> records = new ArrayList<>();
        for (String name = lines.next(); name != null; name = lines.next()) {
            records.add(record(context.entry(name)));
        }
        if (endsOnAHeading()) {
            throw lines.truncated("inside a function");
        }
        return LlvmTextFormat.profile(flags, records, context);
    }

    /** A function's last parts are optional, so only the comment above one shows that it is missing. */
    private boolean endsOnAHeading() {
        String comment = lines.closingComment();
        return !comment.isEmpty()
                && Stream.of("# Num Value Kinds:", "# Num Bitmap Bytes:")
                        .anyMatch(heading ->
                                lines.endedMidLine() ? heading.startsWith(comment) : heading.equals(comment));
    }

    /** Those that change what counters mean. */
    private Set<String> flags() throws IOException {
        Set<String> flags = new TreeSet<>();
        for (String line = lines.peek(); line != null && line.startsWith(":"); line = lines.peek()) {
            String flag = lines.expect("a flag").toLowerCase(Locale.ROOT);
            if (!FLAGS.contains(flag)) {
                throw lines.broken("the flag " + Words.quoted(flag) + " is unknown");
            }
            if (flag.equals(":temporal_prof_traces")) {
                skipTraces();
            } else if (!flag.equals(":not_entry_first")) {
                flags.add(flag.substring(1));
            }
        }
        return flags;
    }

    private void skipTraces() throws IOException {
        long traces = size("the number of traces");
        for (long line = 0; line < 1 + 2 * traces; line++) {
            lines.expect("the end of the temporal traces");
        }
        context.skip("Temporal traces.");
    }

    private CounterRecord record(String name) throws IOException {
        long hash = unsigned(lines.expect("the hash of a function"));
        int size = size("the number of counters");
        LongStream.Builder counters = LongStream.builder();
        for (int i = 0; i < size; i++) {
            context.entry(name);
            counters.add(lines.count(lines.expect("the last counter of a function")));
        }
        ByteArrayOutputStream bitmap = new ByteArrayOutputStream();
        if (nextIsNumberAfter("$")) {
            for (int left = lines.small(lines.expect("a bitmap").substring(1)); left > 0; left--) {
                context.use(2);
                bitmap.write((int) unsigned(lines.expect("the end of a bitmap")));
            }
        }
        return new CounterRecord(
                name, hash, counters.build().toArray(), values(), BitSet.valueOf(bitmap.toByteArray()), bitmap.size());
    }

    private List<List<Tally>> values() throws IOException {
        List<List<Tally>> values = new ArrayList<>(Collections.nCopies(CounterRecord.KINDS, List.of()));
        for (int kinds = nextIsNumberAfter("") ? size("the number of value kinds") : 0; kinds > 0; kinds--) {
            int kind = size("a value kind");
            if (kind >= CounterRecord.KINDS) {
                throw lines.broken(
                        "the value kind " + kind + " is unknown, or a function has more counters than it says");
            }
            List<Tally> sites = new ArrayList<>();
            for (int left = size("the number of value sites"); left > 0; left--) {
                context.use(Footprint.DETAIL);
                sites.add(site());
            }
            values.set(kind, sites);
        }
        return values;
    }

    private Tally site() throws IOException {
        List<Tally.Item> items = new ArrayList<>();
        for (int left = size("the number of values"); left > 0; left--) {
            String line = lines.expect("the last value of a site");
            int colon = line.lastIndexOf(':');
            if (colon < 0) {
                throw lines.broken("expected value:count, but found " + Words.quoted(line));
            }
            items.add(new Tally.Item(context.detail(line.substring(0, colon)), lines.count(line.substring(colon + 1))));
        }
        return UnnamedTargets.keptApart(items);
    }

    private boolean nextIsNumberAfter(String prefix) throws IOException {
        String line = lines.peek();
        return line != null && line.startsWith(prefix) && Lines.isDigits(line, prefix.length());
    }

    private int size(String what) throws IOException {
        return lines.small(lines.expect(what));
    }

    private long unsigned(String digits) {
        try {
            return digits.startsWith("0x")
                    ? Long.parseUnsignedLong(digits.substring(2), 16)
                    : Long.parseUnsignedLong(digits);
        } catch (NumberFormatException wrong) {
            throw lines.broken("expected an unsigned 64-bit number, but found " + Words.quoted(digits));
        }
    }
}
