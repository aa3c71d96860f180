package dev.tripcount.format.gocover;

import com.carrotsearch.hppc.IntLongHashMap;
import dev.tripcount.format.Lines;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.TestCosts;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads lines of {@code file:line.column,line.column statements count}. A block is listed once for each package whose tests
 * cover it, and those are summed. A line {@code # test NAME} starts the blocks of one test.
 */
final class GoCoverReader {

    private static final String TEST = "# test ";
    private static final Pattern BLOCK =
            Pattern.compile("(.+):(\\d{1,9})\\.(\\d{1,9}),(\\d{1,9})\\.(\\d{1,9})\\s+(\\d{1,9})");

    /** Columns are in bytes, from 1. */
    record CoverBlock(int id, String file, int line, int column, int endLine, int endColumn, int statements) {}

    final List<CoverBlock> blocks = new ArrayList<>();

    /** Each test's counts, by block. */
    final Map<String, IntLongHashMap> tests = new LinkedHashMap<>();

    private final Map<String, CoverBlock> byText = new HashMap<>();
    private final Map<String, String> files = new HashMap<>();
    private final Lines lines;
    private final ReadContext context;

    GoCoverReader(Lines lines, ReadContext context) throws IOException {
        this.lines = lines;
        this.context = context;
        IntLongHashMap counts = new IntLongHashMap();
        tests.put(TestCosts.OUTSIDE, counts);
        for (String line = lines.next(); line != null; line = lines.next()) {
            if (line.startsWith("mode:")) {
                refuseFlags(line);
            } else if (line.startsWith(TEST)) {
                counts = tests.computeIfAbsent(
                        context.entry(line.substring(TEST.length())), added -> new IntLongHashMap());
            } else {
                add(line, counts);
            }
        }
    }

    static boolean isComment(String line) {
        return line.startsWith("#") && !line.startsWith(TEST);
    }

    private static void refuseFlags(String mode) {
        if (mode.endsWith("set")) {
            throw new ProfileException("This cover profile of Go says only whether each block ran, and has no counts."
                    + " Record it with: go test -covermode=count -coverprofile=profile.cover ./...");
        }
    }

    private void add(String line, IntLongHashMap counts) {
        int space = Math.max(line.lastIndexOf(' '), line.lastIndexOf('\t'));
        String text = line.substring(0, Math.max(0, space));
        CoverBlock block = byText.get(text);
        if (block == null) {
            block = block(text, line);
            byText.put(text, block);
            blocks.add(block);
        }
        long count = lines.count(line.substring(space + 1));
        if (count > 0) {
            context.use(counts.containsKey(block.id()) ? 0 : Footprint.BUCKET);
            counts.put(block.id(), Counts.add(counts.get(block.id()), count));
        }
    }

    private CoverBlock block(String text, String line) {
        Matcher block = BLOCK.matcher(context.detail(text).strip());
        if (!block.matches()) {
            throw lines.broken(
                    "expected file:line.column,line.column statements count, but found " + Words.quoted(line));
        }
        IntUnaryOperator number = group -> Integer.parseInt(block.group(group));
        return new CoverBlock(
                blocks.size(),
                files.computeIfAbsent(block.group(1), file -> file),
                number.applyAsInt(2),
                number.applyAsInt(3),
                number.applyAsInt(4),
                number.applyAsInt(5),
                number.applyAsInt(6));
    }
}
