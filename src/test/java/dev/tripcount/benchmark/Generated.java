package dev.tripcount.benchmark;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.profile.Block;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.support.Fixtures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;

/** Profiles of any size. */
final class Generated {
    private Generated() {}

    static Path callgrind(int functions) {
        return text(
                "callgrind.out",
                "events: Ir\n",
                functions,
                i -> "fn=fn_" + i + "\n1 " + (i + 1) + "\n2 40\ncfn=fn_" + (i + 1) + "\ncalls=3 1\n3 90\n");
    }

    static Path llvmText(int functions) {
        return text(
                "profile.proftext",
                ":ir\n",
                functions,
                i -> "a.c;fn_" + i + "\n" + i + "\n4\n" + (i + 1) + "\n0\n7\n900\n");
    }

    /** Each function is the leaf of one stack, in a binary tree of callers. */
    static Path collapsed(int functions) {
        return text(
                "stacks.folded",
                "",
                functions,
                i -> IntStream.iterate(i + 1, node -> node > 0, node -> node / 2)
                        .limit(8)
                        .sorted()
                        .mapToObj(node -> "fn_" + node)
                        .collect(Collectors.joining(";", "", " " + (i + 1) + "\n")));
    }

    private static Path text(String name, String header, int functions, IntFunction<String> lines) {
        String content = IntStream.range(0, functions).mapToObj(lines).collect(Collectors.joining("", header, ""));
        return Uncheck.get(() -> Files.writeString(Fixtures.folder().resolve(name), content));
    }

    /** A native file with heavy-tailed counts. Each function brings seven entries. */
    static Path file(int entries, long seed) {
        Path file = Fixtures.folder().resolve("generated.json");
        Uncheck.run(() -> Files.writeString(
                file,
                new String(Fixtures.export(profile(entries, seed)), UTF_8)
                        .replaceAll("\n *", "")
                        .replace("\": ", "\":")));
        return file;
    }

    private static Profile profile(int entries, long seed) {
        Random random = new Random(seed);
        LongSupplier count = () -> (long) Math.pow(10, 6 * random.nextDouble() * random.nextDouble());
        int size = entries / 7;
        IntFunction<String> name = i -> "mod" + i % size / 500 + ".fn_" + i % size;
        List<FunctionCounts> functions = new ArrayList<>();
        List<Branch> branches = new ArrayList<>();
        List<Loop> loops = new ArrayList<>();
        List<Block> blocks = new ArrayList<>();
        List<IndirectCall> sites = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            String function = name.apply(i);
            long calls = count.getAsLong();
            functions.add(new FunctionCounts(
                    Symbol.named(function),
                    calls,
                    UNKNOWN,
                    calls * 9,
                    Tally.of(Map.of(name.apply(i + 1) + ":7", calls))));
            for (int j = 0; j < 2; j++) {
                branches.add(new Branch(function + ":bb" + j + ":4", count.getAsLong(), count.getAsLong()));
            }
            for (int j = 0; j < 3; j++) {
                blocks.add(new Block(function + ":bb" + j, count.getAsLong(), 5, 0));
            }
            long trips = random.nextInt(30);
            if (i % 2 == 0) {
                loops.add(new Loop(function + ":loop0", calls, calls * trips, trips / 2, trips * 2));
            } else {
                sites.add(new IndirectCall(
                        function + ":9",
                        calls + trips,
                        Tally.of(Map.of(name.apply(i + 2), calls, name.apply(i + 3), trips))));
            }
        }
        Header header = Header.of(Measure.events(Measure.NATIVE), entries, EnumSet.allOf(Section.class));
        return new Profile(header, functions, branches, loops, blocks, sites);
    }
}
