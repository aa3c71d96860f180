package dev.tripcount.format.llvmcov;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.format.JsonInput;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.Block;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.llvm.CounterProfiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One element of an export's functions. Regions and branches are arrays of numbers, by position. */
final class FunctionRecord {
    private static final int LINE = 0;
    private static final int COLUMN = 1;
    private static final int END_LINE = 2;
    private static final int END_COLUMN = 3;
    private static final int REGION_COUNT = 4;
    private static final int REGION_FILE = 5;
    private static final int REGION_EXPANDED_FILE = 6;
    private static final int REGION_KIND = 7;
    private static final int TRUE_COUNT = 4;
    private static final int FALSE_COUNT = 5;
    private static final int BRANCH_FILE = 6;
    private static final int BRANCH_KIND = 8;
    private static final int CODE = 0;
    private static final int EXPANSION = 1;
    private static final int GAP = 3;
    private static final Set<Long> BRANCH_KINDS = Set.of(4L, 6L);

    private final JsonInput json;
    private final ReadContext context;
    private final List<long[]> branches = new ArrayList<>();
    private final List<String> files = new ArrayList<>();
    /** Where each macro was used, by the file id that its body got. */
    private final Map<Long, long[]> uses = new HashMap<>();

    /** By file id, which each use of a macro has one of. */
    private final Map<Long, RegionLoops> regions = new HashMap<>();

    private final List<long[]> ran = new ArrayList<>();
    private int regionCount;
    private long @Nullable [] body;
    private @Nullable String name;
    private long calls = UNKNOWN;

    FunctionRecord(JsonInput json, ReadContext context) {
        this.json = json;
        this.context = context;
        json.fields(field -> {
            switch (field) {
                case "name" -> name = json.string();
                case "count" -> calls = json.countOrLeaveOut(context);
                case "filenames" -> json.elements(this::file);
                case "regions" -> json.elements(this::region);
                case "branches" -> json.elements(this::branch);
                default -> json.skip();
            }
        });
    }

    private void file() {
        context.use(Long.BYTES);
        String file = json.string();
        files.add(files.isEmpty() || !files.get(files.size() - 1).equals(file) ? file : files.get(files.size() - 1));
    }

    private void region() {
        long[] region = json.numbers(REGION_KIND + 1);
        body = body == null ? region : body;
        if (region[REGION_KIND] == EXPANSION) {
            context.use(Footprint.DETAIL);
            uses.put(region[REGION_EXPANDED_FILE], region);
        } else if (region[REGION_KIND] == CODE || region[REGION_KIND] == GAP) {
            context.use(Footprint.DETAIL);
            regionCount++;
            RegionLoops inFile = regions.computeIfAbsent(region[REGION_FILE], file -> new RegionLoops());
            if (region[REGION_KIND] == CODE) {
                inFile.addCode(span(region, region[REGION_COUNT]));
                if (region[REGION_COUNT] > 0 && region[REGION_COUNT] < Long.MAX_VALUE) {
                    ran.add(region);
                }
            } else {
                inFile.addGap(span(region, region[REGION_COUNT]));
            }
        }
    }

    /** The exporter clamps a count that has wrapped to the largest that there is. */
    private static RegionLoops.Span span(long[] region, long count) {
        return new RegionLoops.Span(
                RegionLoops.position(region[LINE], region[COLUMN]),
                RegionLoops.position(region[END_LINE], region[END_COLUMN]),
                count == Long.MAX_VALUE ? UNKNOWN : count);
    }

    private void branch() {
        long[] branch = json.numbers(BRANCH_KIND + 1);
        long most = Math.max(branch[TRUE_COUNT], branch[FALSE_COUNT]);
        // The exporter clamps a count that has wrapped to the largest that there is.
        if (most == Long.MAX_VALUE || Math.min(branch[TRUE_COUNT], branch[FALSE_COUNT]) < 0) {
            context.leaveOut("that of a branch on source line " + branch[LINE]);
        } else if (most > 0 && BRANCH_KINDS.contains(branch[BRANCH_KIND])) {
            context.use(Footprint.DETAIL);
            branches.add(branch);
        }
    }

    /** What is kept of a function until all are read, and its key is known. Its sites' locations lack that key. */
    record Counted(
            Symbol symbol, int endLine, long calls, List<Branch> branches, List<Loop> loops, List<Block> blocks) {}

    Counted counted() {
        if (name == null) {
            throw json.broken("has no name");
        }
        Symbol named = CounterProfiles.symbol(name);
        long fileId = body == null ? 0 : body[REGION_FILE];
        String file = fileId >= 0 && fileId < files.size() ? files.get((int) fileId) : named.file();
        Symbol symbol = Symbol.inFile(named.rawName(), file, body == null ? 0 : Symbol.plausibleLine(body[LINE]));
        context.entry(symbol.key());
        Map<String, Integer> seen = new HashMap<>();
        List<Branch> placed = new ArrayList<>();
        for (long[] branch : branches) {
            String position = position(branch);
            int repeat = seen.merge(position, 1, Integer::sum);
            placed.add(new Branch(
                    context.entry(position + (repeat == 1 ? "" : "." + repeat)),
                    branch[TRUE_COUNT],
                    branch[FALSE_COUNT]));
            RegionLoops inFile = regions.get(branch[BRANCH_FILE]);
            if (inFile != null) {
                inFile.addTest(new RegionLoops.Test(
                        span(branch, branch[TRUE_COUNT] + branch[FALSE_COUNT]),
                        branch[TRUE_COUNT],
                        placed.get(placed.size() - 1).location()));
            }
        }
        List<Loop> loops = regions.values().stream()
                .flatMap(inFile -> inFile.loops().stream())
                .toList();
        context.release((long) regionCount * Footprint.DETAIL);
        return new Counted(
                symbol, body == null ? 0 : Symbol.plausibleLine(body[END_LINE]), calls, placed, loops, blocks(fileId));
    }

    /** The regions that ran, without those in macros, which their uses stand for. */
    private List<Block> blocks(long fileId) {
        return ran.stream()
                .filter(region -> region[REGION_FILE] == fileId)
                .map(region -> new Block(region[LINE] + ":" + region[COLUMN], region[REGION_COUNT], UNKNOWN, UNKNOWN))
                .toList();
    }

    /** A branch in a macro has the definition's position, which every use shares, so it is placed at its use. */
    private String position(long[] branch) {
        long[] at = branch;
        StringBuilder within = new StringBuilder();
        long[] use = uses.get(branch[BRANCH_FILE]);
        for (int depth = 0; use != null && depth < Math.min(uses.size(), 100); depth++) {
            within.insert(0, "/" + at[LINE] + "." + at[COLUMN]);
            at = use;
            use = uses.get(use[REGION_FILE]);
        }
        return at[LINE] + ":" + at[COLUMN] + within;
    }
}
