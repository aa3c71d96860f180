package dev.tripcount.format.gocover;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntLongHashMap;
import com.carrotsearch.hppc.cursors.IntLongCursor;
import dev.tripcount.format.CountedCode;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.TestTable;
import dev.tripcount.format.gocover.GoCoverReader.CoverBlock;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.TestCosts;
import dev.tripcount.profile.text.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Weighs each block by its statements times its count, and gives it what the sources tell. */
final class GoProfile {

    private final GoCoverReader file;
    private final ReadContext context;
    private final Map<Integer, GoFile.Placed> blocks = new HashMap<>();
    private final Set<String> withoutSource = new TreeSet<>();

    GoProfile(GoCoverReader file, ReadContext context) {
        this.file = file;
        this.context = context;
    }

    Profile build() {
        Map<String, List<CoverBlock>> byFile = file.blocks.stream().collect(Collectors.groupingBy(CoverBlock::file));
        Map<String, String> paths = context.sources().pathsOf(byFile.keySet());
        IntLongHashMap sum = new IntLongHashMap();
        for (IntLongHashMap counts : file.tests.values()) {
            for (IntLongCursor count : counts) {
                sum.put(count.key, Counts.add(sum.get(count.key), count.value));
            }
        }
        byFile.values().removeIf(own -> own.stream().noneMatch(block -> sum.containsKey(block.id())));
        byFile.forEach((name, own) -> Optional.ofNullable(paths.get(name))
                .flatMap(path ->
                        GoFile.placed(own, new GoSource(context.sources().text(path))))
                .orElseGet(() -> {
                    withoutSource.add(name);
                    return GoFile.unplaced(own);
                })
                .forEach(placed -> blocks.put(placed.block().id(), placed)));
        boolean anySource = withoutSource.size() < byFile.size();
        if (!withoutSource.isEmpty()) {
            context.warn(
                    anySource
                            ? "The sources do not fit " + Words.count(withoutSource.size(), "file") + ", such as "
                                    + Words.quoted(withoutSource.iterator().next()) + ". Each stands for its functions."
                            : "A cover profile names no functions, so each file stands for its own. Send the commit's sources to get them.");
        }
        Header header = Header.of(
                new Measure(GoCoverFormat.ID, null, "statements", Accuracy.EXACT, 1),
                UNKNOWN,
                anySource
                        ? Set.of(Section.FUNCTIONS, Section.BLOCKS, Section.BRANCHES, Section.LOOPS)
                        : Set.of(Section.FUNCTIONS, Section.BLOCKS));

        TestTable tests = new TestTable(context);
        GoTests code = new GoTests(context.sources());
        file.tests.forEach((name, counts) -> {
            if (TestCosts.isTest(name)) {
                tests.add(name, code.signature(name), counted(counts).withoutSites(header));
            }
        });
        return tests.onto(counted(sum).profile(header, context));
    }

    private CountedCode counted(IntLongHashMap counts) {
        CountedCode code = new CountedCode();
        for (IntLongCursor count : counts) {
            requireNonNull(blocks.get(count.key)).addTo(code, count.value, counts);
        }
        return code;
    }
}
