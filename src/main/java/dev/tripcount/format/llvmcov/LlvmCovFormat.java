package dev.tripcount.format.llvmcov;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.format.JsonInput;
import dev.tripcount.format.ProfileFormat;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.SameNamedFunctions;
import dev.tripcount.format.Source;
import dev.tripcount.format.SourceRanges;
import dev.tripcount.format.llvmcov.FunctionRecord.Counted;
import dev.tripcount.profile.Block;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;

public final class LlvmCovFormat extends ProfileFormat {
    private static final Pattern START = Pattern.compile("\"data\"\\s*:\\s*\\[\\s*\\{\\s*\"(files|functions|totals)\"");

    public LlvmCovFormat() {
        super("llvm-cov", "llvm-cov JSON");
    }

    /** The key that names the format comes last, so it goes by the first ones. */
    @Override
    public boolean recognises(Source source) {
        return source.jsonKeys().contains("data")
                && START.matcher(source.head()).find();
    }

    @Override
    public Reading read(Source source, ReadContext context) throws IOException {
        List<FunctionCounts> functions = new ArrayList<>();
        List<Branch> branches = new ArrayList<>();
        List<Loop> loops = new ArrayList<>();
        List<Block> blocks = new ArrayList<>();
        List<FileSegments> files = new ArrayList<>();
        Map<String, SourceRanges> ranges = new HashMap<>();
        AtomicBoolean listed = new AtomicBoolean();
        try (JsonInput json = source.json()) {
            // Branches are repeated under files and expansions, so only those of functions are read.
            while (json.nextDocument()) {
                json.field(
                        "data",
                        () -> json.elements(() -> json.fields(field -> {
                            if (field.equals("functions")) {
                                listed.set(true);
                                readFunctions(json, context, functions, branches, loops, blocks, ranges);
                            } else if (field.equals("files")) {
                                json.elements(() -> files.add(new FileSegments(json, context)));
                            } else {
                                json.skip();
                            }
                        })));
            }
        }
        if (!listed.get()) {
            throw new ProfileException(
                    "This llvm-cov export lists no functions. Export it again without -summary-only and -skip-functions.");
        }
        files.forEach(file -> file.countLines(
                ranges.getOrDefault(file.file(), new SourceRanges()).lines(file.file(), context)));
        context.skip("Counts of regions within a macro.");
        Header header = Header.of(
                Measure.events(id()),
                UNKNOWN,
                Set.of(Section.FUNCTIONS, Section.BRANCHES, Section.LOOPS, Section.BLOCKS));
        return Reading.of(new Profile(header, functions, branches, loops, blocks, List.of()));
    }

    private static void readFunctions(
            JsonInput json,
            ReadContext context,
            List<FunctionCounts> functions,
            List<Branch> branches,
            List<Loop> loops,
            List<Block> blocks,
            Map<String, SourceRanges> ranges) {
        List<Counted> all = new ArrayList<>();
        json.elements(() -> all.add(new FunctionRecord(json, context).counted()));
        List<Symbol> symbols =
                SameNamedFunctions.numbered(all.stream().map(Counted::symbol).toList());
        for (int i = 0; i < all.size(); i++) {
            FunctionCounts function =
                    new FunctionCounts(symbols.get(i), all.get(i).calls(), UNKNOWN, UNKNOWN, Tally.EMPTY);
            functions.add(function);
            ranges.computeIfAbsent(String.valueOf(function.symbol().file()), file -> new SourceRanges())
                    .add(function.key(), function.symbol().line(), all.get(i).endLine());
            for (Branch branch : all.get(i).branches()) {
                context.use(function.key().length());
                branches.add(new Branch(
                        function.key() + ":" + branch.location(), branch.taken(), branch.notTaken(), 0, true));
            }
            for (Block block : all.get(i).blocks()) {
                blocks.add(new Block(
                        context.entry(function.key() + ":" + block.location()), block.executions(), UNKNOWN, UNKNOWN));
            }
            for (Loop loop : all.get(i).loops()) {
                loops.add(new Loop(
                        context.entry(function.key() + ":" + loop.location()),
                        loop.entries(),
                        loop.iterations(),
                        UNKNOWN,
                        UNKNOWN));
            }
        }
    }

    @Override
    public String whyAbsent(Section section) {
        return switch (section) {
            case BRANCHES ->
                "None ran, or the compiler recorded none. Use LLVM 12 or newer; rustc needs -Z coverage-options=branch.";
            case LOOPS ->
                "Only Clang's regions show loops, from Clang 12 on. For Rust, run valgrind --tool=callgrind --collect-jumps=yes --dump-instr=yes.";
            default -> usuallyAbsent(section);
        };
    }
}
