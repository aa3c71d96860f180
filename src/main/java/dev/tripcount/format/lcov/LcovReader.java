package dev.tripcount.format.lcov;

import dev.tripcount.format.BranchArms;
import dev.tripcount.format.Lines;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.SourceRanges;
import dev.tripcount.format.TestTable;
import dev.tripcount.format.lcov.Functions.Span;
import dev.tripcount.profile.Block;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A source file may have several sections, one for each test or from joining files. They are summed, and also kept by test. */
final class LcovReader {
    private static final Pattern FUNCTION = Pattern.compile("(-?\\d+),(?:(-?\\d+),)?(.+)");
    private static final Pattern GROUP = Pattern.compile("(\\d+),(-?\\d+)(?:,(-?\\d+))?");
    private static final Pattern ARM = Pattern.compile("(-?\\d+),([ef]?)U?(-?\\w+),(.*),([^,]+)");

    private static final Pattern LINE_COUNT =
            Pattern.compile("(-?\\d+),(-?\\d{1,40}(?:\\.\\d{1,20}[eE]\\+?\\d{2})?)(?:,.*)?");

    private record Place(int line, String block) {}

    private static final class SourceFile {
        final String path;
        final Functions functions;
        final Map<Place, BranchArms> arms = new HashMap<>();
        final Map<Integer, Long> lineCounts = new HashMap<>();

        SourceFile(String path, ReadContext context) {
            this.functions = new Functions(path, context);
            this.path = path;
        }
    }

    private final Lines lines;
    private final ReadContext context;
    private final Map<String, SourceFile> files = new HashMap<>();
    private final Map<String, Map<String, SourceFile>> tests = new LinkedHashMap<>();
    private final Map<String, Span> groups = new HashMap<>();
    /** The section's file in the sum, and in its test if it has one. */
    private List<SourceFile> open = List.of();

    private String test = "";
    private boolean hasUnnamedTest;
    private boolean sectionHasLines;
    private boolean mayBeCoveragePy = true;
    private long droppedLines;

    LcovReader(Lines lines, ReadContext context) {
        this.lines = lines;
        this.context = context;
    }

    Profile read(Header header) throws IOException {
        for (String line = lines.next(); line != null; line = lines.next()) {
            int colon = line.indexOf(':');
            if (line.equals("end_of_record")) {
                open.forEach(file -> file.functions.endSection());
                open = List.of();
            } else if (lines.endedMidLine()) {
                throw lines.truncated("in the middle of a line");
            } else if (colon < 0) {
                throw lines.broken("expected a record such as DA:1,2, but found " + Words.quoted(line));
            } else {
                record(line.substring(0, colon), line.substring(colon + 1));
            }
        }
        if (!open.isEmpty() || files.isEmpty()) {
            throw lines.truncated("before end_of_record");
        }
        if (mayBeCoveragePy
                && files.values().stream()
                        .flatMap(file -> file.lineCounts.values().stream())
                        .allMatch(count -> count <= 1)) {
            throw new ProfileException(LcovFormat.COVERAGE_PY);
        }
        reportDropped();
        TestTable table = new TestTable(context);
        if (!tests.isEmpty() && hasUnnamedTest) {
            context.skip("The names of tests, since some sections have none.");
        } else {
            tests.forEach((name, own) -> table.add(name, TestTable.NO_SIGNATURE, profile(header, own)));
        }
        return table.onto(profile(header, files));
    }

    private void reportDropped() {
        long arms = files.values().stream()
                .flatMap(file -> file.arms.values().stream())
                .filter(BranchArms::isAlone)
                .count();
        if (arms > 0) {
            context.skip(Words.count(arms, "BRDA record") + " that no other makes a branch with, as all of c8's are.");
        }
        if (droppedLines > 0) {
            context.skip(Words.count(droppedLines, "DA record") + " without a file, a line or a count.");
        }
    }

    private Profile profile(Header header, Map<String, SourceFile> some) {
        List<FunctionCounts> functions = new ArrayList<>();
        List<Branch> branches = new ArrayList<>();
        List<Block> blocks = new ArrayList<>();
        some.values().forEach(file -> finish(file, functions, branches, blocks));
        return Profile.with(header, functions)
                .branches(branches)
                .blocks(blocks)
                .lines(context.takeLines())
                .build();
    }

    private void begin(String path) {
        if (!open.isEmpty()) {
            throw lines.broken("the section before this one is truncated, with no end_of_record");
        }
        hasUnnamedTest |= test.isEmpty();
        open = (test.isEmpty()
                        ? Stream.of(files)
                        : Stream.of(files, tests.computeIfAbsent(test, added -> new HashMap<>())))
                .map(some -> some.computeIfAbsent(path, added -> new SourceFile(context.detail(path), context)))
                .toList();
        groups.clear();
        sectionHasLines = false;
        mayBeCoveragePy &= path.matches("(?s).*\\.py[wxi]?");
    }

    /** coverage.py lists a file's functions after its lines, and LCOV's own tools before them. */
    private void declare(String name, Span span) {
        mayBeCoveragePy &= sectionHasLines;
        files().forEach(file -> file.functions.declare(name, span));
    }

    private void count(String name, String digits) {
        long calls = lines.count(digits);
        files().forEach(file -> file.functions.count(name, calls));
    }

    private void record(String kind, String fields) {
        switch (kind) {
            case "TN" -> test = context.detail(fields.strip());
            case "SF" -> begin(fields);
            case "FN" -> {
                Matcher function = parse(FUNCTION, fields, "FN:line,name");
                declare(function.group(3), span(function.group(1), function.group(2)));
            }
            case "FNL" -> {
                Matcher group = parse(GROUP, fields, "FNL:index,line");
                groups.put(context.detail(group.group(1)), span(group.group(2), group.group(3)));
            }
            case "FNA" -> {
                String[] alias = split(fields, 3, "FNA:index,count,name");
                Span span = groups.get(alias[0]);
                if (span == null) {
                    throw lines.broken("no FNL record in this section has the index " + Words.quoted(alias[0]));
                }
                declare(alias[2], span);
                count(alias[2], alias[1]);
            }
            case "FNDA" -> {
                String[] function = split(fields, 2, "FNDA:count,name");
                count(function[1], function[0]);
            }
            case "BRDA" -> arm(parse(ARM, fields, "BRDA:line,block,branch,taken"));
            case "DA" -> lineCount(LINE_COUNT.matcher(fields));
            default -> {}
        }
    }

    /** A record that makes no sense is passed over, so that a stored original that has one can still be read. */
    private void lineCount(Matcher record) {
        sectionHasLines = true;
        if (open.isEmpty() || !record.matches()) {
            droppedLines++;
            return;
        }
        int line = line(record.group(1));
        long count = lines.count(record.group(2));
        for (SourceFile file : open) {
            context.use(file.lineCounts.containsKey(line) ? 0 : Footprint.DETAIL);
            file.lineCounts.merge(line, count, Counts::add);
        }
    }

    private void arm(Matcher arm) {
        long taken = arm.group(5).equals("-") ? 0 : lines.count(arm.group(5));
        files().forEach(file -> file.arms
                .computeIfAbsent(new Place(line(arm.group(1)), arm.group(3)), place -> new BranchArms())
                .add(arm.group(4), taken, arm.group(2).equals("e"), arm.group(2).equals("f"), context));
    }

    private void finish(SourceFile file, List<FunctionCounts> functions, List<Branch> branches, List<Block> blocks) {
        SourceRanges ranges = file.functions.addTo(functions);
        blocks.addAll(ranges.blocks(file.lineCounts, context));
        file.lineCounts.forEach(ranges.lines(file.path, context)::accept);
        file.arms.forEach((place, arms) -> branches.addAll(arms.branches(
                ranges.keyAt(place.line()).orElse(file.path) + ":" + place.line() + ":" + place.block(),
                false,
                context)));
    }

    private List<SourceFile> files() {
        if (open.isEmpty()) {
            throw lines.broken("this record comes before any SF: line that names its file");
        }
        return open;
    }

    private Span span(String start, @Nullable String end) {
        return new Span(line(start), end == null ? 0 : line(end));
    }

    /** Code that a compiler made up is at line -1, which some producers write unsigned. It is unknown, so 0. */
    private static int line(String digits) {
        return digits.length() > 18 ? 0 : Symbol.plausibleLine(Long.parseLong(digits));
    }

    private Matcher parse(Pattern pattern, String fields, String form) {
        Matcher matcher = pattern.matcher(fields);
        if (!matcher.matches()) {
            throw lines.broken("expected " + form);
        }
        return matcher;
    }

    private String[] split(String fields, int count, String form) {
        String[] parts = fields.split(",", count);
        if (parts.length < count) {
            throw lines.broken("expected " + form);
        }
        return parts;
    }
}
