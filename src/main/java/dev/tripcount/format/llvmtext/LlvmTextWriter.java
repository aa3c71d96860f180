package dev.tripcount.format.llvmtext;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.profile.CounterRecord;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.llvm.CounterProfiles;
import dev.tripcount.profile.llvm.CounterRecords;
import dev.tripcount.profile.llvm.UnnamedTargets;
import dev.tripcount.profile.text.Words;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/** Writes a profile's counter records as text that {@code llvm-profdata} reads. */
public final class LlvmTextWriter {
    private LlvmTextWriter() {}

    /** A count that was left out cannot be written, and a zero in its place would tell the compiler that the code is cold. */
    public static boolean canWrite(Profile profile) {
        return profile.measure().format().equals(LlvmTextFormat.ID)
                && CounterRecords.in(profile).stream().allMatch(CounterRecord::whole);
    }

    public static void write(Profile profile, List<String> warnings, OutputStream target) throws IOException {
        Writer out = new BufferedWriter(new OutputStreamWriter(target, UTF_8));
        for (String flag : CounterProfiles.flags(profile.measure())) {
            out.write(":" + flag + "\n");
        }
        for (String warning : warnings) {
            out.write("# Warning: " + Words.oneLine(warning) + "\n");
        }
        for (CounterRecord record : CounterRecords.in(profile)) {
            out.write(record.name() + "\n# Func Hash:\n" + Long.toUnsignedString(record.hash()) + "\n# Num Counters:\n"
                    + record.counters().length + "\n# Counter Values:\n");
            for (long counter : record.counters()) {
                out.write(counter + "\n");
            }
            if (record.bitmapBytes() > 0) {
                out.write("# Num Bitmap Bytes:\n$" + record.bitmapBytes() + "\n");
                for (byte bits : Arrays.copyOf(record.bitmap().toByteArray(), record.bitmapBytes())) {
                    out.write("0x" + HexFormat.of().toHexDigits(bits) + "\n");
                }
            }
            writeValues(record.values(), out);
            out.write("\n");
        }
        out.flush();
    }

    private static void writeValues(List<List<Tally>> values, Writer out) throws IOException {
        int[] kinds = IntStream.range(0, values.size())
                .filter(kind -> !values.get(kind).isEmpty())
                .toArray();
        if (kinds.length > 0) {
            out.write("# Num Value Kinds:\n" + kinds.length + "\n");
        }
        for (int kind : kinds) {
            out.write("# ValueKind:\n" + kind + "\n# NumValueSites:\n"
                    + values.get(kind).size() + "\n");
            for (Tally site : values.get(kind)) {
                out.write(site.items().size() + "\n");
                for (Tally.Item value : site.largestFirst()) {
                    out.write(UnnamedTargets.unnumbered(value.key()) + ":" + value.count() + "\n");
                }
            }
        }
    }
}
